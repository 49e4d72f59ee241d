import { Matrix4, Vector3 } from 'three';
import type { Clip } from '../clip/clip.js';
import { poseAt } from '../motion/joint-path.js';

/**
 * Each joint's place in model space at `spans + 1` even times of a clip, less its root motion.
 * It uses the rig's stack, so it must not run within a pose step.
 */
export function traceJoints(clip: Clip, joints: readonly number[], spans: number): Vector3[][] {
  const { rig, frames, duration } = clip;
  const paths = joints.map((): Vector3[] => []);
  const matrix = new Matrix4();
  for (let sample = 0; sample <= spans; sample++) {
    poseAt(rig, frames, (duration * sample) / spans);
    joints.forEach((joint, index) =>
      paths[index].push(new Vector3().setFromMatrixPosition(rig.stack.readModelMatrix(joint, matrix))),
    );
  }
  return paths;
}
