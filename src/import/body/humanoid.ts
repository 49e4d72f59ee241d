import { Vector3, type Object3D } from 'three';
import {
  allBones,
  ARM,
  LEG,
  PARENTS,
  SIDES,
  type Humanoid,
  type HumanoidBone,
  type LimbBone,
} from './humanoid-bones.js';

export * from './humanoid-bones.js';

export type BoneNodes = Partial<Record<HumanoidBone, Object3D>>;

export const bonesOf = (bones: Partial<Record<HumanoidBone, unknown>>): HumanoidBone[] =>
  allBones().filter((bone) => bones[bone] !== undefined);

/** The nearest bone above this one that the body has. */
export function parentBone(
  bones: Partial<Record<HumanoidBone, unknown>>,
  bone: HumanoidBone,
): HumanoidBone | undefined {
  const parent = PARENTS.get(bone);
  return parent === undefined || bones[parent] !== undefined ? parent : parentBone(bones, parent);
}

export function missingBones(bones: BoneNodes): HumanoidBone[] {
  const limbs = SIDES.flatMap((side) => [...LEG, ...ARM].map((part) => `${side}${part}` as const));
  return (['hips', 'head', ...limbs] as const).filter((bone) => !bones[bone]);
}

/** Where a node is, as of the last update of its matrices. */
export const placeOf = (node: Object3D): Vector3 => new Vector3().setFromMatrixPosition(node.matrixWorld);

export const distance = (a: Object3D, b: Object3D): number => placeOf(a).distanceTo(placeOf(b));

/** Midway between the left and the right bone of a kind. */
export const middleOf = (bones: Humanoid<Object3D>, part: LimbBone): Vector3 =>
  placeOf(bones[`left${part}`]).lerp(placeOf(bones[`right${part}`]), 0.5);

/** From the right bone of a kind to the left. Limbs that start at one point are measured at their next joint. */
export function acrossOf(bones: Humanoid<Object3D>, part: LimbBone): Vector3 {
  const across = placeOf(bones[`left${part}`]).sub(placeOf(bones[`right${part}`]));
  if (part !== 'UpperArm' && part !== 'UpperLeg') return across;
  const next = part === 'UpperArm' ? 'LowerArm' : 'LowerLeg';
  const isOnePoint = across.length() < 0.01 * distance(bones[`left${part}`], bones[`left${next}`]);
  return isOnePoint ? acrossOf(bones, next) : across;
}

/** From hip to ankle, with the knee straight. */
export function legLength(bones: Humanoid<Object3D>): number {
  const [left, right] = SIDES.map((side) => {
    const [hip, knee, ankle] = LEG.map((part) => bones[`${side}${part}`]);
    return distance(hip, knee) + distance(knee, ankle);
  });
  return (left + right) / 2;
}

/** From the topmost node down to this one. */
export const lineOf = (node: Object3D | null): Object3D[] => (node ? [...lineOf(node.parent), node] : []);

export const isWithin = (node: Object3D, top: Object3D): boolean => lineOf(node).includes(top);

export const commonAncestor = (...nodes: Object3D[]): Object3D =>
  lineOf(nodes[0]).findLast((top) => nodes.every((node) => isWithin(node, top)))!;

/** The nearest of `joints` below a node, through any other nodes. */
export const childJoints = (node: Object3D, joints: ReadonlySet<Object3D>): Object3D[] =>
  node.children.flatMap((child) => (joints.has(child) ? child : childJoints(child, joints)));

/** The nodes below `top`, down to `end` and with it. */
export const pathBelow = (top: Object3D, end: Object3D): Object3D[] =>
  lineOf(end).filter((node) => !isWithin(top, node));
