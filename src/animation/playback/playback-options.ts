import { checkNumber, describe } from '../../common/checks.js';

/** Far above real use. It bounds the laps that one tick can be asked to play. */
export const FASTEST_PLAYBACK = 1000;

/** How a clip plays, in a graph or as an action. */
export interface PlaybackOptions {
  /** Whether it starts over, or turns back, at its end. Default: false for `play`, true in a graph. */
  loop?: boolean | 'pingPong';
  /** How many passes it makes in all. Default: 1, or no end if it loops. */
  repeat?: number;
  /** A multiple of its own pace. Below 0 it plays backward, from its end. Default 1. */
  speed?: number;
  /** The time at which it starts, in seconds. Default: its start. */
  from?: number;
  /** Whether the clip moves the character. If false, input does while it plays. Default true. */
  rootMotion?: boolean;
  /** How far input may turn the character meanwhile, from 0 to 1. Default: false for `play`, true in a graph. */
  steer?: boolean | number;
}

export const PLAYBACK_OPTION_NAMES = ['loop', 'repeat', 'speed', 'from', 'rootMotion', 'steer'];

export function checkSpeed(what: string, speed: unknown): number {
  return checkNumber(what, speed, -FASTEST_PLAYBACK, FASTEST_PLAYBACK);
}

/** Throws an error that names `what`, unless the value is true, false or undefined. */
export function checkFlag(what: string, value: unknown): void {
  if (value !== undefined && typeof value !== 'boolean') {
    throw new TypeError(`${what} is ${describe(value)}. Give true or false.`);
  }
}

export function checkPlaybackOptions(options: PlaybackOptions, duration: number): void {
  const { loop, repeat, speed, from, rootMotion, steer } = options;
  if (loop !== undefined && typeof loop !== 'boolean' && loop !== 'pingPong') {
    throw new TypeError(`loop is ${describe(loop)}. Give true, false or "pingPong"; repeat takes a count.`);
  }
  if (repeat !== undefined && repeat !== Infinity && !(Number.isInteger(repeat) && repeat >= 1)) {
    throw new RangeError(`repeat is ${describe(repeat)}. Give a whole number of 1 or more.`);
  }
  if (speed !== undefined) checkSpeed('speed', speed);
  if (from !== undefined) checkNumber('from', from, 0, duration);
  if (typeof steer !== 'boolean') checkNumber('steer', steer ?? 0, 0, 1);
  checkFlag('rootMotion', rootMotion);
}
