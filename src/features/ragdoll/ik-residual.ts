import { Quaternion } from 'three';
import { createJointTransform, type Animator, type JointTransform, type Pose } from '../../core/index.js';

const own = /* @__PURE__ */ createJointTransform();
const turn = /* @__PURE__ */ new Quaternion();

/** What IK and other pose steps had added to the picture when a character fell. No tick ever sees it. */
export class IkResidual {
  /** By joint. */
  private readonly differences: JointTransform[];

  /** Compares `pose` with the animator's own. */
  constructor(pose: Pose, animator: Animator) {
    this.differences = Array.from(pose.rig.parents, (_, joint) =>
      pose.getLocal(joint, createJointTransform()),
    );
    const subtract = (plain: Pose): void =>
      this.differences.forEach(({ position, quaternion }, joint) => {
        plain.getLocal(joint, own);
        position.sub(own.position);
        quaternion.premultiply(own.quaternion.invert());
      });
    animator.readPose(subtract, pose.alpha);
  }

  add(pose: Pose, weight: number): void {
    this.differences.forEach(({ position, quaternion }, joint) => {
      pose.getLocal(joint, own);
      own.position.addScaledVector(position, weight);
      own.quaternion.multiply(turn.identity().slerp(quaternion, weight));
      pose.setLocal(joint, own);
    });
  }
}
