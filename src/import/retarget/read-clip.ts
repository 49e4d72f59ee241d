import { Matrix4, Quaternion, Vector3, type Object3D } from 'three';
import type { Clip } from '../../animation/clip/clip.js';
import { poseAt } from '../../animation/motion/joint-path.js';
import type { RootDelta } from '../../animation/motion/root-delta.js';
import { bonesOf } from '../body/humanoid.js';
import type { BoneFrames } from '../body/bone-frames.js';
import type { Proportions } from './proportions.js';

/** One frame of a humanoid clip, free of the bone axes and rest pose of the rig that it came from. */
export interface HumanoidPose {
  time: number;
  frames: BoneFrames;
  /** Midway between the hip joints. */
  pelvis: Vector3;
  /** Where the body's bearings are. */
  bearings: Vector3[];
  /** The motion that was taken out of the clip so far. All the rest is what stays once it is. */
  motion: RootDelta;
}

export function readClip(
  clip: Clip,
  { bones, toFrame, bearings }: Proportions,
  times: number[],
): HumanoidPose[] {
  const { rig } = clip;
  const [matrix, unused] = [new Matrix4(), new Vector3()];
  const matrixOf = (node: Object3D): Matrix4 => rig.stack.readModelMatrix(rig.jointOf(node), matrix);
  const placeOf = (node: Object3D): Vector3 => new Vector3().setFromMatrixPosition(matrixOf(node));
  const present = bonesOf(bones);
  return times.map((time) => {
    poseAt(rig, clip.frames, time);
    const frames: BoneFrames = {};
    for (const bone of present) {
      const rotation = new Quaternion();
      matrixOf(bones[bone]!).decompose(unused, rotation, unused);
      frames[bone] = rotation.normalize().multiply(toFrame[bone]!);
    }
    return {
      time,
      frames,
      pelvis: placeOf(bones.leftUpperLeg).lerp(placeOf(bones.rightUpperLeg), 0.5),
      bearings: bearings.map(({ node, local }) => local.clone().applyMatrix4(matrixOf(node))),
      motion: clip.motion.between(0, time),
    };
  });
}
