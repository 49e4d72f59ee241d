import { Vector3, type Vector3Like } from 'three';
import {
  checkCharacter,
  checkNumber,
  checkOptionNames,
  checkVector,
  describeValue,
  type AnySimulation,
  type Character,
  type HumanoidBone,
  type Subject,
} from '../../core/index.js';
import { AimChain } from './aim-chain.js';
import { CORRECTION_OPTIONS, ORDER, type CorrectionOptions, type Corrector } from './correction.js';
import { gazes } from './gazes.js';
import { humanoidOf } from './humanoid.js';
import { startCorrection } from './plugin.js';
import { TargetCorrection, TargetTracker, type PoseTarget } from './target.js';
import { findChain, restRotation } from './two-bone-chain.js';

/** The options of `lookAt` and `aim`. */
export interface LookOptions extends CorrectionOptions {
  /** The joints that turn, from the body outward, each with its part of the turn. Default: a humanoid's own. */
  chain?: Readonly<Record<string, number>>;
  /** The joint that points at the target. It may hang from the chain, as a hand does. Default: the chain's last. */
  joint?: string;
  /** The way that `joint` points, in its own frame: along a barrel, say. Default: the character's straight ahead. */
  axis?: Vector3Like;
  /** How far it turns to either side of straight ahead, in radians. Default 1.4. */
  maxYaw?: number;
  /** How far it turns up or down, in radians. Default 0.9 for a look, and 1.2 for an aim. */
  maxPitch?: number;
  /** How quickly it follows the target, per second. Infinity is at once. Default 10 for a look, and 25 for an aim. */
  sharpness?: number;
}

interface Style {
  kind: 'lookAt' | 'aim';
  shares: Partial<Record<HumanoidBone, number>>;
  maxPitch: number;
  sharpness: number;
}

const OPTION_NAMES = ['chain', 'joint', 'axis', 'maxYaw', 'maxPitch', 'sharpness'];
const LOOK: Style = {
  kind: 'lookAt',
  shares: { spine: 1, chest: 1.5, upperChest: 1, neck: 3, head: 4.5 },
  maxPitch: 0.9,
  sharpness: 10,
};
const AIM: Style = {
  kind: 'aim',
  shares: { spine: 1, chest: 1.5, upperChest: 1.5 },
  maxPitch: 1.2,
  sharpness: 25,
};

function defaultChain(entity: Character, { kind, shares }: Style): [string, number][] {
  const humanoid = humanoidOf(
    entity,
    `Name its joints: ${kind}(sim, entity, target, { chain: { Neck: 1, Head: 2 } }).`,
  );
  return Object.entries(shares).flatMap(([bone, share]) => {
    const name = humanoid[bone as HumanoidBone];
    return name === undefined ? [] : [[name, share]];
  });
}

function createCorrector(
  entity: Character,
  tracker: TargetTracker,
  options: LookOptions,
  style: Style,
): Corrector {
  const { kind } = style;
  const { rig } = entity.character;
  const links = options.chain ? Object.entries(options.chain) : defaultChain(entity, style);
  if (links.length === 0)
    throw new Error(
      `${kind}() has no joint of ${rig.name} to turn. Give a chain, as in { Neck: 1, Head: 2 }.`,
    );
  const names = links.sort(([a], [b]) => rig.joint(a) - rig.joint(b)).map(([name]) => name);
  const joints = findChain(rig, names);
  const last = names[names.length - 1];
  const pointer = rig.joint(options.joint ?? last);
  if (pointer !== rig.joint(last)) findChain(rig, [last, options.joint!]);

  const atRest = (joint: number, direction: Vector3): Vector3 =>
    direction.applyQuaternion(restRotation(rig, joint).invert());
  let axis = kind === 'lookAt' ? atRest(pointer, new Vector3(0, 0, 1)) : undefined;
  if (options.axis) axis = new Vector3().copy(checkVector('axis', options.axis)).normalize();
  if (axis?.lengthSq() === 0)
    throw new RangeError(`axis is ${describeValue(options.axis)}. Give a direction.`);
  const { maxYaw = 1.4, maxPitch = style.maxPitch, sharpness = style.sharpness } = options;
  const chain = new AimChain({
    joints,
    shares: links.map(([name, share]) => checkNumber(`The share of "${name}"`, share, 0)),
    pointer,
    axis,
    upright: atRest(joints[0], new Vector3(0, 1, 0)),
    maxYaw: checkNumber('maxYaw', maxYaw, 0, 3),
    maxPitch: checkNumber('maxPitch', maxPitch, 0, 1.5),
    sharpness: sharpness === Infinity ? sharpness : checkNumber('sharpness', sharpness, 0.01),
  });
  return {
    kind: `${kind} ${pointer}`,
    order: ORDER[kind],
    apply: (pose, weight, seconds) => chain.solve(pose, tracker.read(pose), weight, seconds),
  };
}

function turnTo(
  sim: AnySimulation,
  subject: Subject,
  target: PoseTarget | null,
  options: LookOptions,
  style: Style,
): TargetCorrection {
  const entity = checkCharacter(style.kind, sim, subject);
  checkOptionNames(`${style.kind}()`, options, [...OPTION_NAMES, ...CORRECTION_OPTIONS]);
  const tracker = new TargetTracker(entity, target);
  const create = (): Corrector => createCorrector(entity, tracker, options, style);
  const correction = new TargetCorrection(sim, entity, create, options, tracker);
  if (style === LOOK) gazes.set(entity, { correction, tracker });
  return startCorrection(correction);
}

/**
 * Turns a character's face to a target, with the turn spread over its spine, neck and head.
 *
 * @example
 * const gaze = lookAt(sim, hero, camera);
 * gaze.target = null; // fades out
 */
export function lookAt(
  sim: AnySimulation,
  entity: Subject,
  target: PoseTarget | null,
  options: LookOptions = {},
): TargetCorrection {
  return turnTo(sim, entity, target, options, LOOK);
}

/**
 * Turns a character's upper body, so that a pose that aims straight ahead aims at a target. The head and arms go with it.
 *
 * @example
 * aim(sim, hero, target, { joint: 'RightHand', axis: { x: -1, y: 0, z: 0 } });
 */
export function aim(
  sim: AnySimulation,
  entity: Subject,
  target: PoseTarget | null,
  options: LookOptions = {},
): TargetCorrection {
  return turnTo(sim, entity, target, options, AIM);
}
