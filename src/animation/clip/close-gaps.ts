import { Quaternion } from 'three';
import { LANES, readQuaternion, writeQuaternion, type PosePart } from '../pose/pose-layout.js';
import type { Frames } from './frames.js';

/** The widest angle between two frames' quaternions for which the kernel's short series is a slerp: 1 − cos is 0.1. */
const WIDEST_ANGLE = /* @__PURE__ */ Math.acos(0.9);

/** The dot product of the rotations that start at `at` in two poses. */
export function cosineAt(a: Float32Array, b: Float32Array, at: number): number {
  let sum = 0;
  for (let index = at; index < at + 4 * LANES; index += LANES) sum += a[index] * b[index];
  return sum;
}

/** The same motion, with more frames wherever one of these parts turns far between two. */
export function closeGaps({ times, poses }: Frames, rotations: readonly PosePart[]): Frames {
  const joints = rotations.flatMap(({ at }) => [at, at + 1, at + 2, at + 3]);
  const closed: Frames = { times: [times[0]], poses: [poses[0]] };
  const [turn, goal] = [new Quaternion(), new Quaternion()];
  for (let frame = 1; frame < poses.length; frame++) {
    const [from, to] = [poses[frame - 1], poses[frame]];
    let least = 1;
    for (const at of joints) least = Math.min(least, Math.abs(cosineAt(from, to, at)));
    const pieces = Math.ceil(Math.acos(least) / WIDEST_ANGLE);
    for (let piece = 1; piece < pieces; piece++) {
      const share = piece / pieces;
      const pose = from.map((value, at) => value + (to[at] - value) * share);
      for (const at of joints)
        writeQuaternion(pose, at, readQuaternion(from, at, turn).slerp(readQuaternion(to, at, goal), share));
      closed.times.push(times[frame - 1] + (times[frame] - times[frame - 1]) * share);
      closed.poses.push(pose);
    }
    closed.times.push(times[frame]);
    closed.poses.push(to);
  }
  return closed;
}
