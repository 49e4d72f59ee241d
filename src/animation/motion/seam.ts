import { MathUtils, Quaternion } from 'three';
import { subdivide } from '../clip/frame-times.js';
import type { Frames } from '../clip/frames.js';
import { PackedFrames } from '../clip/packed-frames.js';
import {
  createJointTransform,
  readJoint,
  readQuaternion,
  ROTATION,
  valueIndex,
  writeJoint,
} from '../pose/pose-layout.js';
import type { Rig } from '../rig/rig.js';
import { last, poseAt } from './joint-path.js';

/** How far a loop's joints may end from where they began: on average, and at worst. */
const MEAN_SEAM = MathUtils.degToRad(3);
const WORST_SEAM = MathUtils.degToRad(25);
/** The same for a gait whose seam can be closed, which must also be this share of the widest gap within it. */
const MEAN_OPEN_SEAM = MathUtils.degToRad(12);
const WORST_OPEN_SEAM = MathUtils.degToRad(90);
const OPEN_SEAM_SHARE = 0.55;
const SEAM_FRAME = 1 / 31;
/** The share of a clip, at its end, over which its seam is closed. */
const CLOSING = 1 / 3;

/** `closed` ends as it began, `ajar` comes back near that, and `open` ends elsewhere. */
export type Seam = 'closed' | 'ajar' | 'open';

/** How near a clip ends to the pose that it began in, apart from where it has gone. */
export function seamOf(rig: Rig, { times, poses }: Frames): Seam {
  const carriers = rig.chainTo(rig.anatomy.hips);
  const rotations = [...rig.animated]
    .filter((joint) => !carriers.includes(joint))
    .map((joint) => valueIndex(joint, ROTATION));
  const [start, end] = [new Quaternion(), new Quaternion()];
  const gaps = (to: Float32Array): number[] =>
    rotations.map((at) => readQuaternion(poses[0], at, start).angleTo(readQuaternion(to, at, end)));
  const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

  const seams = gaps(last(poses));
  const isWithin = (mean: number, worst: number): boolean =>
    sum(seams) <= mean * seams.length && seams.every((seam) => seam < worst);
  // Some loops stop a frame short of their first pose, so the seam is as wide as a frame's own change.
  const frameLater = times.findIndex((time) => time >= SEAM_FRAME);
  const isOneFrame =
    frameLater > 0 && times[frameLater] < 2 * SEAM_FRAME && sum(seams) < 1.5 * sum(gaps(poses[frameLater]));
  if (isOneFrame || isWithin(MEAN_SEAM, WORST_SEAM)) return 'closed';
  const widest = Math.max(
    ...[0.25, 0.4, 0.5, 0.75].map((share) => sum(gaps(poses[(share * poses.length) | 0]))),
  );
  return isWithin(MEAN_OPEN_SEAM, WORST_OPEN_SEAM) && sum(seams) < OPEN_SEAM_SHARE * widest ? 'ajar' : 'open';
}

/** The same poses, eased toward the end into the first. Their travel must have been taken out. */
export function closeSeam(rig: Rig, frames: Frames): Frames {
  const packed = new PackedFrames(rig, frames);
  const times = subdivide(frames.times, last(frames.times) / 12);
  const poses = times.map((time) => poseAt(rig, packed, time).slice());
  packed.free();
  const [first, final, own] = [0, 1, 2].map(createJointTransform);
  const turn = new Quaternion();
  for (const joint of rig.animated) {
    readJoint(poses[0], joint, first);
    readJoint(last(poses), joint, final);
    const shift = first.position.sub(final.position);
    const gap = final.quaternion.invert().multiply(first.quaternion);
    poses.forEach((pose, frame) => {
      const share = MathUtils.smoothstep(times[frame] / last(times), 1 - CLOSING, 1);
      if (share === 0) return;
      readJoint(pose, joint, own);
      own.position.addScaledVector(shift, share);
      own.quaternion.multiply(turn.identity().slerp(gap, share));
      writeJoint(pose, joint, own);
    });
  }
  return { times, poses };
}
