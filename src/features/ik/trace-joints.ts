import { Vector3 } from 'three';
import type { Clip } from '../../core/index.js';

/** Each joint's place in model space at `spans + 1` even times of a clip, less its root motion. */
export function traceJoints(clip: Clip, joints: readonly number[], spans: number): Vector3[][] {
  const paths = joints.map((): Vector3[] => []);
  for (let sample = 0; sample <= spans; sample++) {
    clip.readPose((clip.duration * sample) / spans, (pose) =>
      joints.forEach((joint, index) => paths[index].push(pose.getPosition(joint, new Vector3()))),
    );
  }
  return paths;
}
