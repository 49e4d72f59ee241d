import { checkFlag, checkNumber, checkOptionNames, type ClipSet } from '../../core/index.js';
import type { GetUpClips } from './get-up-clips.js';
import type { RagdollChains } from './plan/chain-limbs.js';

/** What can be changed at any time, in `ragdoll.settings`. */
export interface RagdollSettings {
  /** Whether a standing character reacts to bodies that strike it, and its weak limbs hang. Default false. */
  powered: boolean;
  /** Whether a standing character has a collider on each limb, for rays. A powered one always does. Default false. */
  hitBoxes: boolean;
  /** How firmly a standing character's limbs follow the animation, from 0 to 1. Default 1. */
  strength: number;
  /** The same while it is down: 0 is limp, and more makes it act out what plays. Default 0. */
  fallenStrength: number;
  /** The impulse that knocks it down, in N·s. `Infinity` for none. Default: its mass times 1 m/s. */
  knockDown: number;
  /** The seconds that a limb takes to recover from a hit. Default 0.8. */
  recovery: number;
  /** Whether a humanoid staggers when hit, and so steps out of up to twice `knockDown`. Default false. */
  balance: boolean;
  /** Whether a humanoid puts out its arms as it falls, and keeps its head from the ground. Default false. */
  brace: boolean;
  /**
   * Rapier simulates its fall only if fewer ragdolls than this are being simulated. Otherwise it collapses in a cheap,
   * scripted way. Default `Infinity`.
   */
  maxSimulated: number;
  /** Whether its limbs become fixed bodies once it has settled among three or more others. Default true. */
  freezeInPiles: boolean;
}

/** The options of `sim.ragdoll`. */
export interface RagdollOptions extends Partial<RagdollSettings> {
  /** Whether it falls now. Default: true, unless `powered`, `hitBoxes` or `balance` is given. */
  fall?: boolean;
  /** The joints that get bodies. Only when the ragdoll is first made. Default: found from the body. */
  chains?: RagdollChains;
  /** The names of its get-up clips. Default: found by name, such as `GetUp`, `Getting Up` or `Lie_StandUp`. */
  getUpClips?: GetUpClips;
}

/** The options of `ragdoll.getUp`. */
export interface GetUpOptions {
  /** The clip to play, or false for none. Default: the one for the side that is up. */
  clip?: string | false;
  /** The seconds over which the fallen pose blends away. Default 0.45, or 0.7 with no clip for that side. */
  fade?: number;
}

type Check = (what: string, value: unknown) => unknown;

const share: Check = (what, value) => checkNumber(what, value, 0, 1);
const limit: Check = (what, value) => value === Infinity || checkNumber(what, value, 0);
const CHECKS: Record<keyof RagdollSettings, Check> = {
  powered: checkFlag,
  hitBoxes: checkFlag,
  strength: share,
  fallenStrength: share,
  knockDown: limit,
  recovery: (what, value) => checkNumber(what, value, 0.01),
  balance: checkFlag,
  brace: checkFlag,
  maxSimulated: limit,
  freezeInPiles: checkFlag,
};
export const SETTING_NAMES = /* @__PURE__ */ Object.keys(CHECKS) as (keyof RagdollSettings)[];

export function defaultSettings(mass: number): RagdollSettings {
  return {
    powered: false,
    hitBoxes: false,
    strength: 1,
    fallenStrength: 0,
    knockDown: mass,
    recovery: 0.8,
    balance: false,
    brace: false,
    maxSimulated: Infinity,
    freezeInPiles: true,
  };
}

/** The same settings, but a bad value throws and is not kept. */
export function guardSettings(settings: RagdollSettings): RagdollSettings {
  return new Proxy(settings, {
    set(target, name: keyof RagdollSettings, value: unknown): boolean {
      checkOptionNames('ragdoll.settings', { [name]: value }, SETTING_NAMES);
      CHECKS[name](`The ragdoll setting "${name}"`, value ?? null);
      return Reflect.set(target, name, value);
    },
  });
}

/** Throws if any option is bad. Returns those that are settings. */
export function readOptions(options: RagdollOptions, clips: ClipSet): Partial<RagdollSettings> {
  checkOptionNames('ragdoll()', options, [...SETTING_NAMES, 'fall', 'chains', 'getUpClips']);
  checkFlag('The option "fall"', options.fall);
  const { getUpClips = {} } = options;
  if (typeof getUpClips !== 'object')
    throw new TypeError('The option "getUpClips" takes { faceUp, faceDown }.');
  checkOptionNames('getUpClips', getUpClips, ['faceUp', 'faceDown']);
  for (const name of [getUpClips.faceUp, getUpClips.faceDown]) if (name !== undefined) clips.get(name);
  const given = SETTING_NAMES.filter((name) => options[name] !== undefined);
  for (const name of given) CHECKS[name](`The option "${name}"`, options[name]);
  return Object.fromEntries(given.map((name) => [name, options[name]]));
}
