import { Vector3, type Object3D } from 'three';
import { measureTakes, wholeBodyTakes } from '../clips/posing.js';
import type { Take } from '../clips/take.js';
import { forwardOf, leadOfFeet, nearestAxis, upOf, usualFacing, vectorOf, type Axis } from './axes.js';
import { mirrored } from './find-humanoid.js';
import type { Humanoid } from './humanoid.js';
import { standsAtEase } from './rest-pose.js';

// How far the feet point ahead, in leg lengths.
/** Enough to tell the front when names do not. */
const LEAST_LEAD = 0.01;
/** Enough to say that the names have left and right mixed up. */
const SURE_LEAD = 0.08;

export interface Oriented {
  bones: Humanoid<Object3D>;
  up: Axis;
  facing: Axis;
  /** Whether nothing showed which side is the front. */
  isDoubtful: boolean;
}

/** Which way is up and which ahead in a humanoid's file, and with that, which bones are on its left. */
export function orientHumanoid(
  root: Object3D,
  found: Humanoid<Object3D>,
  hasSides: boolean,
  takes: readonly Take[],
  given: { up?: Axis; facing?: Axis },
): Oriented {
  const restUp = upOf(found);
  const lead = leadOfFeet(found, forwardOf(found, restUp));
  let bones = lead < -(hasSides ? SURE_LEAD : LEAST_LEAD) ? mirrored(found) : found;

  const sum = (vectors: Vector3[][]): Vector3 =>
    vectors.flat().reduce((total, vector) => total.add(vector), new Vector3());
  const meanOf = (measure: () => Vector3): Vector3 =>
    sum(measureTakes(root, wholeBodyTakes(takes), [0, 0.5, 1], measure));
  // A rig may rest lying down and be stood up by every clip. One that rests upright may have only a swim.
  const isUpright = nearestAxis(restUp) === '+y';
  const up = given.up ?? nearestAxis(isUpright || takes.length === 0 ? restUp : meanOf(() => upOf(bones)));

  const restsTrue = nearestAxis(restUp) === up && standsAtEase(bones);
  const forward =
    restsTrue || takes.length === 0
      ? forwardOf(bones, vectorOf(up))
      : meanOf(() => forwardOf(bones, vectorOf(up)));
  // Clips may turn the body far from its facing, as a strafe does, so they must point nearly backward to count.
  const usual = usualFacing(up);
  const isUsual = !restsTrue && forward.angleTo(vectorOf(usual)) < 0.75 * Math.PI;
  let facing = isUsual || forward.lengthSq() === 0 ? usual : nearestAxis(forward);

  const isUnsided = !hasSides && Math.abs(lead) < LEAST_LEAD;
  if (isUnsided && vectorOf(given.facing ?? usual).dot(vectorOf(facing)) < 0) {
    bones = mirrored(bones);
    facing = nearestAxis(vectorOf(facing).negate());
  }
  return { bones, up, facing: given.facing ?? facing, isDoubtful: isUnsided && !given.facing };
}
