import { Vector3, type Object3D } from 'three';
import { measureTakes, wholeBodyTakes } from '../clips/posing.js';
import type { Take } from '../clips/take.js';
import {
  forwardOf,
  leadOfFeet,
  nearestAxis,
  orientation,
  upOf,
  usualFacing,
  vectorOf,
  type Axis,
} from './axes.js';
import { mirrored } from './find-humanoid.js';
import { middleOf, placeOf, SIDES, type Humanoid } from './humanoid.js';
import { standsAtEase } from './rest-pose.js';
import type { Skin } from './skin.js';
import { strideDirection } from './stride.js';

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

/** 1 if the body's gaits go the way that its sides say is ahead, -1 if they go the other way, and 0 if they do not tell. */
function strideLead(root: Object3D, bones: Humanoid<Object3D>, takes: readonly Take[], up: Vector3): number {
  const stride = strideDirection(root, takes, () => {
    const toBody = orientation(up, forwardOf(bones, up)).invert();
    const hips = middleOf(bones, 'UpperLeg');
    return SIDES.map((side) => placeOf(bones[`${side}Foot`]).sub(hips).applyQuaternion(toBody));
  });
  return stride && Math.abs(stride.z) > Math.abs(stride.x) ? Math.sign(stride.z) : 0;
}

/** Which way is up and which ahead in a humanoid's file, and with that, which bones are on its left. */
export function orientHumanoid(
  root: Object3D,
  found: Humanoid<Object3D>,
  hasSides: boolean,
  takes: readonly Take[],
  skin: Skin,
  given: { up?: Axis; facing?: Axis },
): Oriented {
  const restUp = upOf(found);
  const sum = (vectors: Vector3[][]): Vector3 =>
    vectors.flat().reduce((total, vector) => total.add(vector), new Vector3());
  const meanOf = (measure: () => Vector3): Vector3 =>
    sum(measureTakes(root, wholeBodyTakes(takes), [0, 0.5, 1], measure));
  // A rig may rest lying down and be stood up by every clip. One that rests upright may have only a swim.
  const isUpright = nearestAxis(restUp) === '+y';
  const up = given.up ?? nearestAxis(isUpright || takes.length === 0 ? restUp : meanOf(() => upOf(found)));

  // Some legs bend backward, so unless names and toes agree, the way that it walks decides.
  const toes = leadOfFeet(found, forwardOf(found, restUp), skin);
  const lead = (hasSides && toes > SURE_LEAD ? 0 : strideLead(root, found, takes, vectorOf(up))) || toes;
  let bones = lead < -(hasSides ? SURE_LEAD : LEAST_LEAD) ? mirrored(found) : found;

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
