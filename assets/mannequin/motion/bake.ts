import { Vector3 } from 'three';
import { blendedMatrix, type Mesh } from '../model/mesh.js';
import { indexOf, skinMatrices, type JointPose } from '../skeleton.js';
import type { Clip, Pose } from './pose.js';
import { solve } from './solve.js';

/** Rolling between keys dips a little below them, so a settled body floats this far, in metres. */
const FLOOR_MARGIN = 0.01;

function lowestPoint(mesh: Mesh, pose: JointPose): number {
  const matrices = skinMatrices(pose);
  const point = new Vector3();
  return mesh.vertices.reduce(
    (lowest, vertex) =>
      Math.min(lowest, point.copy(vertex.position).applyMatrix4(blendedMatrix(vertex, matrices)).y),
    Infinity,
  );
}

function solveOnFloor(pose: Pose, mesh: Mesh): JointPose {
  const solved = solve(pose);
  if (pose.settle) {
    const gap = lowestPoint(mesh, solved) - FLOOR_MARGIN;
    solved.hips.y -= gap > 0 ? gap * pose.settle : gap;
  }
  return solved;
}

/** Samples a clip at its keys. */
export function bake(clip: Clip, mesh: Mesh): JointPose[] {
  const keys = Array.from({ length: clip.frames + 1 }, (_, frame) =>
    solveOnFloor(clip.pose((frame / clip.frames) * clip.duration), mesh),
  );
  if (clip.loop) {
    const last = keys[clip.frames];
    last.hips.copy(keys[0].hips);
    last.rotations.forEach(
      (rotation, joint) => joint !== indexOf('Root') && rotation.copy(keys[0].rotations[joint]),
    );
  }
  return keys;
}
