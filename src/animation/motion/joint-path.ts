import { Matrix4, Quaternion, Vector3 } from 'three';
import type { PackedFrames } from '../clip/packed-frames.js';
import type { Rig } from '../rig/rig.js';
import { wrapAngle } from './root-delta.js';

/** Upside down, a joint has no heading. Past this tilt, in radians, it keeps the one that it had. */
const STEEPEST_TILT = 1.9;

/** Where a joint goes in a clip, in model space, with one entry for each time. */
export interface JointPath {
  joint: number;
  positions: Vector3[];
  /** Its turn about +Y away from its rest pose, unwrapped. */
  headings: number[];
  /** The angle by which it leans away from its rest pose. */
  tilts: number[];
}

/** Leaves the clip's pose at `time`, and its model-space matrices, in the rig's stack. */
export function poseAt(rig: Rig, frames: PackedFrames, time: number): Float32Array {
  rig.stack.sample(frames.address, time);
  rig.stack.walkHierarchy();
  return rig.stack.result;
}

const unused = /* @__PURE__ */ new Vector3();

function rotationOf(matrix: Matrix4, out: Quaternion): Quaternion {
  matrix.decompose(unused, out, unused);
  return out.normalize();
}

export function tracePaths(
  rig: Rig,
  frames: PackedFrames,
  times: readonly number[],
  joints: number[],
): JointPath[] {
  const paths = joints.map((joint): JointPath => ({ joint, positions: [], headings: [], tilts: [] }));
  const undoRest = joints.map((joint) => rotationOf(rig.restMatrices[joint], new Quaternion()).invert());
  const matrix = new Matrix4();
  const turn = new Quaternion();
  for (const time of times) {
    poseAt(rig, frames, time);
    paths.forEach(({ joint, positions, headings, tilts }, index) => {
      rig.stack.readModelMatrix(joint, matrix);
      positions.push(new Vector3().setFromMatrixPosition(matrix));
      const { y, w } = rotationOf(matrix, turn).multiply(undoRest[index]);
      const tilt = 2 * Math.acos(Math.min(1, Math.sqrt(y * y + w * w)));
      const previous = headings.at(-1) ?? 0;
      tilts.push(tilt);
      headings.push(tilt < STEEPEST_TILT ? previous + wrapAngle(2 * Math.atan2(y, w) - previous) : previous);
    });
  }
  return paths;
}

export const last = <T>(values: readonly T[]): T => values[values.length - 1];

export const groundDistance = (a: Vector3, b: Vector3): number => Math.hypot(a.x - b.x, a.z - b.z);

/** From its first position to its last, over the ground. */
export const travelOf = ({ positions }: JointPath): number => groundDistance(positions[0], last(positions));

/** The farthest that it gets from its first position, over the ground. */
export const reachOf = ({ positions }: JointPath): number =>
  positions.reduce((reach, position) => Math.max(reach, groundDistance(positions[0], position)), 0);

export const turnOf = ({ headings }: JointPath): number => last(headings) - headings[0];

export const riseOf = ({ positions }: JointPath): number => last(positions).y - positions[0].y;

/** The turn of the even arc that bulges as far from the line between the path's ends as the path does. */
export function bendOf({ positions }: JointPath): number {
  const [start, end] = [positions[0], last(positions)];
  const right = new Vector3(start.z - end.z, 0, end.x - start.x);
  const bulge =
    positions.reduce((sum, position) => sum + right.dot(position) - right.dot(start), 0) / positions.length;
  return (12 * bulge) / right.lengthSq();
}
