import { Matrix4, Quaternion, Vector3 } from 'three';

export interface Joint {
  name: string;
  /** The parent's index, or -1. */
  parent: number;
  /** Where it rests in the T-pose, in model space. No joint rests rotated. */
  rest: Vector3;
  /** The same, from its parent. */
  offset: Vector3;
}

export const SIDES = ['Left', 'Right'] as const;
export type Side = (typeof SIDES)[number];

/** The sign of x on a side. */
export const signOf = (side: Side): number => (side === 'Left' ? 1 : -1);

type Row = [name: string, parent: string, x: number, y: number, z: number];

const TRUNK: Row[] = [
  ['Root', '', 0, 0, 0],
  ['Hips', 'Root', 0, 0.98, 0],
  ['Spine', 'Hips', 0, 1.08, -0.005],
  ['Chest', 'Spine', 0, 1.24, -0.01],
  ['Neck', 'Chest', 0, 1.5, -0.025],
  ['Head', 'Neck', 0, 1.6, -0.005],
];

const LEFT_LIMBS: Row[] = [
  ['Shoulder', 'Chest', 0.04, 1.44, -0.02],
  ['UpperArm', 'Shoulder', 0.19, 1.44, -0.02],
  ['LowerArm', 'UpperArm', 0.475, 1.44, -0.02],
  ['Hand', 'LowerArm', 0.725, 1.44, -0.02],
  ['Fingers', 'Hand', 0.82, 1.44, -0.02],
  ['FingerTips', 'Fingers', 0.862, 1.426, -0.02],
  ['Thumb', 'Hand', 0.755, 1.432, 0.005],
  ['UpperLeg', 'Hips', 0.09, 0.94, 0],
  ['LowerLeg', 'UpperLeg', 0.09, 0.51, 0],
  ['Foot', 'LowerLeg', 0.09, 0.08, 0],
  ['Toes', 'Foot', 0.09, 0.02, 0.13],
];

const ROWS = TRUNK.concat(
  SIDES.flatMap((side) =>
    LEFT_LIMBS.map(([name, parent, x, y, z]): Row => {
      const onTrunk = TRUNK.some(([trunk]) => trunk === parent);
      return [side + name, onTrunk ? parent : side + parent, signOf(side) * x, y, z];
    }),
  ),
);

export function indexOf(name: string): number {
  const index = ROWS.findIndex((row) => row[0] === name);
  if (index < 0) throw new Error(`The mannequin has no joint "${name}". Add it to skeleton.ts.`);
  return index;
}

export function restOf(name: string): Vector3 {
  return new Vector3(...(ROWS[indexOf(name)].slice(2) as number[]));
}

/** Parents come before their children. */
export const JOINTS: Joint[] = ROWS.map(([name, parent]) => ({
  name,
  parent: parent ? indexOf(parent) : -1,
  rest: restOf(name),
  offset: parent ? restOf(name).sub(restOf(parent)) : restOf(name),
}));

/** A pose as glTF stores it: a local rotation for every joint, and the two joints that also move. */
export interface JointPose {
  root: Vector3;
  hips: Vector3;
  rotations: Quaternion[];
}

export function restPose(): JointPose {
  return { root: new Vector3(), hips: restOf('Hips'), rotations: JOINTS.map(() => new Quaternion()) };
}

/** For each joint, the matrix that takes a vertex from the T-pose to the pose. */
export function skinMatrices({ root, hips, rotations }: JointPose): Matrix4[] {
  const world: Matrix4[] = [];
  JOINTS.forEach(({ parent, offset }, i) => {
    const local = new Matrix4()
      .makeRotationFromQuaternion(rotations[i])
      .setPosition([root, hips][i] ?? offset);
    world.push(parent < 0 ? local : local.premultiply(world[parent]));
  });
  return world.map((matrix, i) =>
    matrix.multiply(new Matrix4().setPosition(JOINTS[i].rest.clone().negate())),
  );
}
