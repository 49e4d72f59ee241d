import { MathUtils, Quaternion, Vector3 } from 'three';
import {
  createJointTransform,
  type JointTransform,
  type Pose,
  type Rig,
  type SavedFields,
} from '../../core/index.js';
import { lowestPoint } from './bodies.js';
import type { Limb } from './limb.js';
import { Placement } from './placement.js';

const own = /* @__PURE__ */ createJointTransform();
/** By joint: the pose that `write` last replaced. */
const animated: JointTransform[] = [];
const place = /* @__PURE__ */ new Placement();
const turn = /* @__PURE__ */ new Quaternion();
const axis = /* @__PURE__ */ new Vector3();

/** Adds to a standing character's pose what physics has done to its loose limbs. */
export function addDeviations(pose: Pose, limbs: readonly Limb[]): void {
  for (const { plan, deviation, previousDeviation } of limbs) {
    if (deviation.w === 1 && previousDeviation.w === 1) continue;
    turn.slerpQuaternions(previousDeviation, deviation, pose.alpha);
    pose.setLocalRotation(plan.joint, pose.getLocalRotation(plan.joint, place.rotation).multiply(turn));
  }
}

/** The pose of a character that is down, and the blend from it as the character gets up. */
export class FallenPose {
  /** Joints that have no limb keep the pose in which the character fell. */
  private readonly frozen: JointTransform[];
  private inJointOrder: readonly Limb[] = [];
  /** The root's whole turn at the start of the blend. Near a half turn, the shorter way could change sides. */
  private rootTurn: Quaternion | undefined;

  constructor(
    private readonly rig: Rig,
    private readonly limbs: readonly Limb[],
  ) {
    this.frozen = Array.from(rig.parents, () => createJointTransform());
    while (animated.length < this.frozen.length) animated.push(createJointTransform());
    this.follow(limbs);
  }

  freeze(pose: Pose): void {
    this.frozen.forEach((transform, joint) => pose.getLocal(joint, transform));
  }

  save(): SavedFields {
    const frozen = this.frozen.map(({ position, quaternion, scale }) => [
      ...position,
      ...quaternion,
      ...scale,
    ]);
    return { frozen, rootTurn: this.rootTurn?.toArray() ?? null };
  }

  load({ frozen, rootTurn }: SavedFields): this {
    (frozen as number[][]).forEach((values, joint) => {
      const { position, quaternion, scale } = this.frozen[joint];
      position.fromArray(values);
      quaternion.fromArray(values, 3);
      scale.fromArray(values, 7);
    });
    this.rootTurn = rootTurn ? new Quaternion().fromArray(rootTurn as number[]) : undefined;
    return this;
  }

  /** Takes its pose from these limbs from now on. */
  follow(limbs: readonly Limb[]): void {
    this.inJointOrder = limbs.toSorted((a, b) => a.plan.joint - b.plan.joint);
  }

  /** Replaces `pose` with the limbs'. Only rotations are taken, so that no bone is ever drawn stretched. */
  write(pose: Pose): void {
    const { frozen } = this;
    const { parents } = this.rig;
    for (let joint = 0; joint < frozen.length; joint++) {
      pose.getLocal(joint, animated[joint]);
      pose.setLocal(joint, frozen[joint]);
    }
    for (let joint = parents[this.limbs[0].plan.joint]; joint >= 0; joint = parents[joint])
      pose.setLocal(joint, animated[joint]);
    for (const { plan, previous, current } of this.inJointOrder) {
      if (plan.isDetached)
        pose.setPosition(plan.joint, axis.lerpVectors(previous.position, current.position, pose.alpha));
      turn.slerpQuaternions(previous.rotation, current.rotation, pose.alpha);
      pose.setRotation(plan.joint, turn.multiply(plan.toJoint));
    }
  }

  /** Blends from the limbs' pose (0) to `pose` (1), and lifts it where it would sink below `floor` on the way. */
  blend(pose: Pose, share: number, up: Vector3, floor: number, isTick: boolean): void {
    const root = this.limbs[0].plan.joint;
    const lowestAtEnd = Math.min(this.lowest(pose, up), floor);
    this.write(pose);
    const lowestAtStart = Math.min(this.lowest(pose, up), floor);
    for (let joint = 0; joint < this.rig.parents.length; joint++) {
      const other = animated[joint];
      pose.getLocal(joint, own);
      own.position.lerp(other.position, share);
      own.scale.lerp(other.scale, share);
      if (joint === root) this.turnRoot(other, share, isTick);
      else own.quaternion.slerp(other.quaternion, share);
      pose.setLocal(joint, own);
    }
    const sunk = MathUtils.lerp(lowestAtStart, lowestAtEnd, share) - this.lowest(pose, up);
    if (sunk > 0) pose.setPosition(root, pose.getPosition(root, axis).addScaledVector(up, sunk));
  }

  private turnRoot(other: JointTransform, share: number, isTick: boolean): void {
    turn.copy(own.quaternion).invert().multiply(other.quaternion);
    const sign = (this.rootTurn ? turn.dot(this.rootTurn) : turn.w) < 0 ? -1 : 1;
    turn.set(sign * turn.x, sign * turn.y, sign * turn.z, sign * turn.w);
    if (isTick) this.rootTurn ??= turn.clone();
    const angle = 2 * Math.atan2(axis.set(turn.x, turn.y, turn.z).length(), turn.w);
    own.quaternion.multiply(turn.setFromAxisAngle(axis.normalize(), angle * share)).normalize();
  }

  private lowest(pose: Pose, up: Vector3): number {
    let lowest = Infinity;
    for (const { plan } of this.limbs) {
      pose.getPosition(plan.joint, place.position);
      pose.getRotation(plan.joint, place.rotation).multiply(plan.toBody);
      lowest = Math.min(lowest, lowestPoint(plan, place, up));
    }
    return lowest;
  }
}
