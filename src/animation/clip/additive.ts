import { Quaternion } from 'three';
import { readQuaternion, ROTATION, valueIndex, writeQuaternion } from '../pose/pose-layout.js';
import type { Rig } from '../rig/rig.js';

/** Turns `pose` into what must be added to `reference` to get it, by the same rules as three's. */
export function subtractPose(rig: Rig, pose: Float32Array, reference: Float32Array): void {
  const whole = pose.slice();
  for (let at = 0; at < pose.length; at++) pose[at] -= reference[at];
  const [from, to] = [new Quaternion(), new Quaternion()];
  for (let joint = 0; joint < rig.layout.paddedJoints; joint++) {
    const at = valueIndex(joint, ROTATION);
    const turn = readQuaternion(reference, at, from)
      .invert()
      .multiply(readQuaternion(whole, at, to));
    writeQuaternion(pose, at, turn);
  }
}

/** The pose that adds nothing. */
export function noDifference(rig: Rig): Float32Array {
  const pose = rig.restPose.slice();
  subtractPose(rig, pose, rig.restPose);
  return pose;
}
