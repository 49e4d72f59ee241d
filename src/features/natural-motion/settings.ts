import { checkFlag, checkNumber, checkOptionNames, unknownName } from '../../core/index.js';

/** How a character with natural motion moves. Assign to these at any time. A bad value throws, and the old one stays. */
export interface NaturalMotionSettings {
  /** How hard it speeds up for a run of 5 m/s, in m/s². Slower moves are gentler, and take about as long. Default 11. */
  acceleration: number;
  /** How hard it brakes from that run, in m/s². Default 13. */
  braking: number;
  /** Its fastest turn, in rad/s. Default 7.5. */
  turnSpeed: number;
  /** The most steps a second that it takes on stairs, where it slows to keep to two treads a step. Default 5.5. */
  stairCadence: number;
  /** Scales the drawn lean into acceleration and turns, from 0 to 2. Default 1. */
  lean: number;
  /** Scales how far the drawn body gives on landing, from 0 to 2. Default 1. */
  landing: number;
  /** Whether a character's start, stop and pivot clips are played. Default true. */
  transitionClips: boolean;
}

/** A named set of settings, from the quickest to the most ponderous. */
export type Feel = 'arcade' | 'responsive' | 'natural' | 'heavy';

/** The options of `naturalMotion`. */
export interface NaturalMotionOptions extends Partial<NaturalMotionSettings> {
  /** Gives every setting that is left out. Default `natural`. */
  feel?: Feel;
}

const USUAL = { stairCadence: 5.5, lean: 1, landing: 1, transitionClips: true };

const FEELS: Record<Feel, NaturalMotionSettings> = {
  arcade: { ...USUAL, acceleration: 30, braking: 40, turnSpeed: 14, stairCadence: Infinity, landing: 0.6 },
  responsive: { ...USUAL, acceleration: 17, braking: 21, turnSpeed: 10, stairCadence: 7, landing: 0.8 },
  natural: { ...USUAL, acceleration: 11, braking: 13, turnSpeed: 7.5 },
  heavy: {
    ...USUAL,
    acceleration: 5.5,
    braking: 7.5,
    turnSpeed: 4.5,
    stairCadence: 4,
    lean: 1.3,
    landing: 1.4,
  },
};

type Check = (what: string, value: unknown) => unknown;

const rate: Check = (what, value) => checkNumber(what, value, 0.1, 1000);
const scale: Check = (what, value) => checkNumber(what, value, 0, 2);

const CHECKS: Record<keyof NaturalMotionSettings, Check> = {
  acceleration: rate,
  braking: rate,
  turnSpeed: rate,
  stairCadence: (what, value) => value === Infinity || checkNumber(what, value, 1),
  lean: scale,
  landing: scale,
  transitionClips: (what, value) => checkFlag(what, value ?? null),
};

function assign(settings: NaturalMotionSettings, key: string | symbol, value: unknown): boolean {
  const name = String(key);
  if (!Object.hasOwn(CHECKS, name))
    throw new TypeError(unknownName('Natural motion', 'setting', name, Object.keys(CHECKS)));
  CHECKS[name as keyof NaturalMotionSettings](`The natural motion setting "${name}"`, value);
  return Reflect.set(settings, name, value);
}

/** The feel's settings with `options` on top. Throws on the first bad one. */
export function createSettings(options: NaturalMotionOptions): NaturalMotionSettings {
  checkOptionNames('naturalMotion()', options, ['feel', ...Object.keys(CHECKS)]);
  const { feel = 'natural', ...given } = options;
  if (!Object.hasOwn(FEELS, feel))
    throw new TypeError(unknownName('Natural motion', 'feel', feel, Object.keys(FEELS)));
  const settings = { ...FEELS[feel] };
  for (const [name, value] of Object.entries<unknown>(given))
    if (value !== undefined) assign(settings, name, value);
  return settings;
}

/** A view of `settings` that checks each assignment. */
export function guardSettings(settings: NaturalMotionSettings): NaturalMotionSettings {
  return new Proxy(settings, { set: assign });
}
