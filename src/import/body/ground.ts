import { Vector3, type Object3D } from 'three';
import { median } from '../../common/median.js';
import { changeRestPose, evenShares, measureTakes, wholeBodyTakes } from '../clips/posing.js';
import type { Take } from '../clips/take.js';
import { setPlace } from './bone-frames.js';
import { legLength, middleOf, placeOf, SIDES, type Humanoid } from './humanoid.js';

// In leg lengths.
/** Soles this near the floor stand on it. */
const ON_FLOOR = 0.1;
/** Clips this far from the floor were made for another floor height, and not just captured a little high or low. */
const OTHER_FLOOR = 0.3;
/** From the lowest joint of a foot to the ground. */
const THICKEST_SOLE = 0.05;
/** Hips this near the origin, seen from above, are over it. */
const CENTRED = 0.5;

interface Footing {
  /** The floor's height, if the user gave it. */
  floor: number | undefined;
  /** Whether it has a mesh. */
  hasSoles: boolean;
  /** Whether the file's own rest pose stood at ease. */
  isTrueRest: boolean;
}

/**
 * Finds the point that a humanoid stands on, whose lowest point rests at the height `lowest`. Where only the rest pose
 * is off, as in a BVH, which rests with its hips at the origin, that is moved to where the clips are.
 */
export function findOrigin(
  root: Object3D,
  bones: Humanoid<Object3D>,
  lowest: number,
  takes: readonly Take[],
  { floor, hasSoles, isTrueRest }: Footing,
): Vector3 {
  const leg = legLength(bones);
  const feet = SIDES.flatMap((side) => [bones[`${side}Foot`], bones[`${side}Toes`] ?? []].flat());
  const stand = (): Vector3 =>
    middleOf(bones, 'UpperLeg').setY(Math.min(...feet.map((foot) => placeOf(foot).y)));
  // A bare skeleton may end in markers that point anywhere.
  const soles = hasSoles ? lowest : Math.max(lowest, stand().y - THICKEST_SOLE * leg);
  const soleDepth = stand().y - soles;
  const rest = stand().setY(soles);
  const isOffFloor = Math.abs(soles - (floor ?? 0)) > ON_FLOOR * leg;
  const isOffCentre = Math.hypot(rest.x, rest.z) > CENTRED * leg;
  const origin = new Vector3(0, floor ?? 0, 0);
  if (!isOffFloor && !isOffCentre) return origin;

  const stands = measureTakes(root, wholeBodyTakes(takes), evenShares(16), stand);
  if (isOffFloor && floor === undefined) {
    const inClips =
      median(stands.map((points) => Math.min(...points.map(({ y }) => y)) - soleDepth)) ?? soles;
    if (isTrueRest && Math.abs(inClips - soles) < ON_FLOOR * leg) origin.y = soles;
    else if (Math.abs(inClips) > OTHER_FLOOR * leg) origin.y = inClips;
  }
  const startsAtRest = stands.every(([{ x, z }]) => Math.hypot(x - rest.x, z - rest.z) < CENTRED * leg);
  if (isOffCentre && startsAtRest) origin.set(rest.x, origin.y, rest.z);

  const shift = origin.clone().sub(rest);
  if (!isOffCentre) shift.x = shift.z = 0;
  if (!isOffFloor) shift.y = 0;
  changeRestPose(root, takes, () => setPlace(bones.hips, placeOf(bones.hips).add(shift)));
  return origin;
}
