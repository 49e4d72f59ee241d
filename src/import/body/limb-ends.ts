import { Bone, type Object3D } from 'three';
import { vectorOf } from './axes.js';
import { AXES } from './axis-names.js';
import { placeOf } from './humanoid.js';
import { fleshOf, meanOf, type Skin } from './skin.js';

/** Where a wrist or an ankle is, as a share of the way to the far end of what the bone above it moves. */
const SHARE = { Hand: 0.75, Foot: 0.9 };
/** In radians. A bone points along an axis of its own if its skin lies this near to that. */
const ALONG_AXIS = 0.6;

/**
 * Adds a joint that ends a forearm or a shin, for a limb with no hand or foot. Everything that works on a humanoid's
 * limbs then finds three joints. An IK `target` shows where, if it rests on the limb. Undefined if the bone moves
 * no skin to measure.
 */
export function addLimbEnd(
  bone: Object3D,
  skin: Skin,
  part: keyof typeof SHARE,
  target?: Object3D,
): Object3D | undefined {
  const start = placeOf(bone);
  const flesh = fleshOf(skin, bone).map((place) => place.sub(start));
  const middle = meanOf(flesh);
  if (middle.lengthSq() === 0) return undefined;
  // A boot's toe would pull the line forward.
  const axes = AXES.map((axis) => vectorOf(axis).transformDirection(bone.matrixWorld));
  const along = axes.find((axis) => axis.angleTo(middle) < ALONG_AXIS) ?? middle.normalize();
  const length = Math.max(...flesh.map((place) => place.dot(along)));

  const guess = start.addScaledVector(along, SHARE[part] * length);
  const place = target && placeOf(target).distanceTo(guess) < 0.4 * length ? placeOf(target) : guess;

  const end = new Bone();
  end.position.copy(bone.worldToLocal(place));
  bone.add(end);
  end.updateMatrixWorld();
  return end;
}
