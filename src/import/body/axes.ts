import { Matrix4, Quaternion, Vector3, type Object3D } from 'three';
import { nodesOf } from '../read/copy-model.js';
import { AXES } from './axis-names.js';
import { acrossOf, distance, legLength, middleOf, placeOf, SIDES, type Humanoid } from './humanoid.js';
import { fleshOf, meanOf, type Skin } from './skin.js';

/** A direction in a file. */
export type Axis = `${'+' | '-'}${'x' | 'y' | 'z'}`;

export const vectorOf = (axis: Axis): Vector3 =>
  new Vector3().setComponent('xyz'.indexOf(axis[1]), axis[0] === '+' ? 1 : -1);

export function nearestAxis(direction: Vector3): Axis {
  const dots = AXES.map((axis) => vectorOf(axis).dot(direction));
  return AXES[dots.indexOf(Math.max(...dots))] ?? '+y';
}

/** The turn that takes +Y to `up`, and +Z as near to `forward` as it then can. */
export function orientation(up: Vector3, forward: Vector3): Quaternion {
  const y = up.clone().normalize();
  const x = y.clone().cross(forward).normalize();
  return new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(x, y, x.clone().cross(y)));
}

/** Which way a file faces when nothing says: as glTF's +Z, turned with its up. */
export const usualFacing = (up: Axis): Axis => (up === '+z' ? '-y' : up === '-z' ? '+y' : '+z');

export const upOf = (bones: Humanoid<Object3D>): Vector3 =>
  placeOf(bones.head).sub(middleOf(bones, 'Foot')).normalize();

/** Ahead, if the left bones are on the left. */
export function forwardOf(bones: Humanoid<Object3D>, up: Vector3): Vector3 {
  return acrossOf(bones, 'UpperLeg')
    .normalize()
    .add(acrossOf(bones, 'UpperArm').normalize())
    .cross(up)
    .normalize();
}

/** How far the toes point along `forward`, or failing toes the feet's skin, or else the knees, in leg lengths. */
export function leadOfFeet(bones: Humanoid<Object3D>, forward: Vector3, skin: Skin): number {
  const lead = new Vector3();
  for (const side of SIDES) {
    const foot = bones[`${side}Foot`];
    const tip = nodesOf(bones[`${side}Toes`] ?? foot).reduce((far, node) =>
      distance(node, foot) > distance(far, foot) ? node : far,
    );
    const flesh = tip === foot ? fleshOf(skin, foot) : [];
    // The middle of a foot is about half-way to its toes.
    if (flesh.length > 0) lead.add(meanOf(flesh).sub(placeOf(foot)));
    else lead.addScaledVector(placeOf(tip).sub(placeOf(foot)), 0.5);
  }
  if (lead.lengthSq() === 0)
    lead
      .copy(middleOf(bones, 'LowerLeg'))
      .sub(middleOf(bones, 'UpperLeg').lerp(middleOf(bones, 'Foot'), 0.5));
  return lead.dot(forward) / legLength(bones);
}
