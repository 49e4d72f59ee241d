import { Quaternion, Vector3 } from 'three';
import { Arm } from '../../animation/ik/arm.js';
import { findChain } from '../../animation/ik/limb.js';
import { checkFlag } from '../../animation/playback/playback-options.js';
import { describe } from '../../common/checks.js';
import { checkOptionNames } from '../../common/unknown-name.js';
import type { Character } from '../components.js';
import {
  CORRECTION_OPTIONS,
  isObject3D,
  ORDER,
  Sight,
  TargetCorrection,
  type CorrectionOptions,
  type Corrector,
  type PoseTarget,
} from './correction.js';
import { checkSubject, humanoidOf, type AnySimulation, type Subject } from './subject.js';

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
    `An arm is ${describe(arm)}. Give "left", "right", or its shoulder, elbow and wrist joints.`,
  );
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
  const character = checkSubject('reach', sim, entity);
  checkOptionNames('reach()', options, ['arm', 'rotate', ...CORRECTION_OPTIONS]);
  checkFlag('rotate', options.rotate);
  const arm = findArm(character, options.arm ?? 'right', "{ arm: ['Shoulder', 'Elbow', 'Wrist'] }");
  const sight = new Sight(target);
  const place = new Vector3();
  let followed: PoseTarget | null = null;
  /** What is left of the jump from one target to the next. */
  const lag = new Vector3();
  let grip: Quaternion | undefined;
  const corrector: Corrector = {
    kind: `reach ${arm.end}`,
    order: ORDER.reach,
    apply(pose, weight, seconds) {
      if (sight.target !== followed) lag.subVectors(place, sight.read());
      followed = sight.target;
      lag.multiplyScalar(handle.fade > 0 ? Math.exp((-4 * seconds) / handle.fade) : 0);
      if (options.rotate && followed)
        grip = isObject3D(followed) ? followed.getWorldQuaternion(grip ?? new Quaternion()) : undefined;
      arm.reach(pose, place.addVectors(sight.read(), lag), weight, grip);
    },
  };
  const handle = new TargetCorrection(sim, character, corrector, options, sight);
  return handle;
}
