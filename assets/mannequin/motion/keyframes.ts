import { lerp, spline } from '../curves.js';
import { add, both, STAND, standingFoot, type Pose } from './pose.js';

const DEFAULTS = {
  root: [0, 0, 0, 0],
  shift: STAND.shift,
  hips: STAND.hips,
  chest: STAND.chest,
  head: STAND.head,
  leftArm: STAND.arm,
  rightArm: STAND.arm,
  leftFoot: standingFoot(1),
  rightFoot: standingFoot(-1),
  leftLeg: [0, 0, 0, 0, 0],
  rightLeg: [0, 0, 0, 0, 0],
  leftHand: [0, 0, 0, 0, 0],
  rightHand: [0, 0, 0, 0, 0],
  settle: [0],
};
type Channel = keyof typeof DEFAULTS;

/** For each part of a `Pose`, its values by the time in seconds. A part left out stands still. */
export type Keyframes = Partial<Record<Channel, Record<number, number[]>>>;

/** Eases each part through its own keys, so that parts can lead and trail each other. */
export function keyframes(channels: Keyframes): (seconds: number) => Pose {
  return (seconds) => {
    const at = (channel: Channel): number[] => {
      const keys = Object.entries(channels[channel] ?? { 0: DEFAULTS[channel], 1: DEFAULTS[channel] })
        .map(([time, values]) => [Number(time), ...DEFAULTS[channel].map((_, i) => values[i] ?? 0)])
        .sort((a, b) => a[0] - b[0]);
      return spline(seconds, keys);
    };
    const pair = (limb: 'Arm' | 'Foot' | 'Leg' | 'Hand'): number[][] =>
      both((sign) => at(`${sign > 0 ? 'left' : 'right'}${limb}`));
    return {
      root: at('root'),
      shift: at('shift'),
      hips: at('hips'),
      chest: at('chest'),
      head: at('head'),
      arms: pair('Arm'),
      feet: pair('Foot'),
      legs: pair('Leg'),
      hands: pair('Hand'),
      settle: at('settle')[0],
    };
  };
}

/** The same, with `shift` keyed in the clip's own space, for a body that does not keep to its root's path. */
export function freeKeyframes(channels: Keyframes): (seconds: number) => Pose {
  const poseAt = keyframes(channels);
  return (seconds) => {
    const pose = poseAt(seconds);
    const [x, z, , height] = pose.root!;
    return { ...pose, shift: add(pose.shift, [x, height, z], -1) };
  };
}

/** Keys for a hand that reaches for a place from `reach`, lies on it from `start` to `end`, and is free by `free`. */
export function press([reach, start, end, free]: number[], place: number[]): Record<number, number[]> {
  const above = add(place, [0, 0.1]);
  return { [reach]: [0, ...above], [start]: [1, ...place], [end]: [1, ...place], [free]: [0, ...above] };
}

/** Keys for a foot that is lifted from one planted place at `start` and put down in another at `end`. */
export function step(
  start: number,
  end: number,
  from: number[],
  to: number[],
  height = 0.07,
): Record<number, number[]> {
  const at = (share: number): number => lerp(start, end, share);
  // The foot is clear of the ground before it travels, and has arrived before it comes down.
  return {
    [start]: from,
    [at(0.14)]: add(from, [0, 0.024]),
    [at(0.5)]: add(
      from.map((value, i) => (value + to[i]) / 2),
      [0, height, 0, 8],
    ),
    [at(0.86)]: add(to, [0, 0.024]),
    [end]: to,
  };
}
