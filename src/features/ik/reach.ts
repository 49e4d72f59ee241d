import { Quaternion, Vector3 } from 'three';
import {
  checkCharacter,
  checkFlag,
  checkOptionNames,
  describeValue,
  type AnySimulation,
  type Character,
  type Subject,
} from '../../core/index.js';
import { Arm } from './arm.js';
import { CORRECTION_OPTIONS, ORDER, type CorrectionOptions, type Corrector } from './correction.js';
import { humanoidOf } from './humanoid.js';
import { startCorrection } from './plugin.js';
import { isObject3D, TargetCorrection, TargetTracker, type PoseTarget } from './target.js';
import { findChain } from './two-bone-chain.js';

/** A humanoid's arm, or any limb as its shoulder, elbow and wrist joints. */
export type ArmLike = 'left' | 'right' | readonly [string, string, string];

/** The options of `reach`. */
export interface ReachOptions extends CorrectionOptions {
  /** Default `'right'`. */
  arm?: ArmLike;
  /** Gives the hand the world rotation of a target that is an object: a grip, say. Default false. */
  rotate?: boolean;
}

/** `option` shows how the caller names an arm. */
export function findArm(entity: Character, arm: ArmLike, option: string): Arm {
  const { rig } = entity.character;
  if (arm === 'left' || arm === 'right') {
    const bones = humanoidOf(entity, `Name its joints with the option ${option}.`);
    return new Arm(
      rig,
      findChain(rig, [bones[`${arm}UpperArm`], bones[`${arm}LowerArm`], bones[`${arm}Hand`]]),
    );
  }
  if (Array.isArray(arm) && arm.length === 3) return new Arm(rig, findChain(rig, arm));
  throw new TypeError(
    `An arm is ${describeValue(arm)}. Give "left", "right", or its shoulder, elbow and wrist joints.`,
  );
}

function createCorrector(
  entity: Character,
  tracker: TargetTracker,
  options: ReachOptions,
  fade: () => number,
): Corrector {
  const arm = findArm(entity, options.arm ?? 'right', "{ arm: ['Shoulder', 'Elbow', 'Wrist'] }");
  const place = new Vector3();
  let followed: PoseTarget | null = null;
  /** What is left of the jump from one target to the next. */
  const lag = new Vector3();
  let grip: Quaternion | undefined;
  return {
    kind: `reach ${arm.end}`,
    order: ORDER.reach,
    apply(pose, weight, seconds) {
      const seen = tracker.read(pose);
      if (tracker.target !== followed) lag.subVectors(place, seen);
      followed = tracker.target;
      lag.multiplyScalar(fade() > 0 ? Math.exp((-4 * seconds) / fade()) : 0);
      if (options.rotate && followed)
        grip = isObject3D(followed)
          ? tracker.readRotation(followed, pose, grip ?? new Quaternion())
          : undefined;
      arm.reach(pose, place.addVectors(seen, lag), weight, grip);
    },
  };
}

/**
 * Puts a wrist on a target, or as near as the arm reaches.
 *
 * @example
 * const hand = reach(sim, hero, doorHandle, { arm: 'left' });
 * hand.remove();
 */
export function reach(
  sim: AnySimulation,
  entity: Subject,
  target: PoseTarget | null,
  options: ReachOptions = {},
): TargetCorrection {
  const character = checkCharacter('reach', sim, entity);
  checkOptionNames('reach()', options, ['arm', 'rotate', ...CORRECTION_OPTIONS]);
  checkFlag('rotate', options.rotate);
  const tracker = new TargetTracker(character, target);
  const create = (): Corrector => createCorrector(character, tracker, options, () => handle.fade);
  const handle: TargetCorrection = new TargetCorrection(sim, character, create, options, tracker);
  return startCorrection(handle);
}
