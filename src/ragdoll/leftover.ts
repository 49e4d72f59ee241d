import { Quaternion } from 'three';
import { createJointTransform, readJoint, writeJoint } from '../animation/pose/pose-layout.js';
import type { Pose } from '../animation/pose/pose.js';
import type { Mixer } from '../animation/playback/mixer.js';

const own = /* @__PURE__ */ createJointTransform();
const extra = /* @__PURE__ */ createJointTransform();
const turn = /* @__PURE__ */ new Quaternion();

/** What IK and other pose steps had added to the picture when a character fell. No tick ever sees it. */
export class Leftover {
  private readonly difference: Float32Array;

  /** Compares `pose` with the animator's own. */
  constructor(pose: Pose, mixer: Mixer) {
    this.difference = pose.rig.stack.result.slice();
    const plain = pose.rig.stack.aside(() => mixer.pose(pose.alpha).slice());
    for (let joint = 0; joint < pose.rig.parents.length; joint++) {
      readJoint(this.difference, joint, extra);
      readJoint(plain, joint, own);
      extra.position.sub(own.position);
      extra.quaternion.premultiply(own.quaternion.invert());
      writeJoint(this.difference, joint, extra);
    }
  }

  add(pose: Pose, weight: number): void {
    const values = pose.rig.stack.edit();
    for (let joint = 0; joint < pose.rig.parents.length; joint++) {
      readJoint(values, joint, own);
      readJoint(this.difference, joint, extra);
      own.position.addScaledVector(extra.position, weight);
      own.quaternion.multiply(turn.identity().slerp(extra.quaternion, weight));
      writeJoint(values, joint, own);
    }
    pose.begin(pose.modelMatrix, pose.alpha);
  }
}
