import { MathUtils, Quaternion, Vector3 } from 'three';
import { createJointTransform, readJoint, writeJoint } from '../animation/pose/pose-layout.js';
import type { Pose } from '../animation/pose/pose.js';
import type { Rig } from '../animation/rig/rig.js';
import type { SavedFields } from '../common/saved.js';
import { lowestPoint } from './bodies.js';
import type { Limb } from './limb.js';
import { Placement } from './placement.js';

const own = /* @__PURE__ */ createJointTransform();
const other = /* @__PURE__ */ createJointTransform();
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
  private readonly frozen: Float32Array;
  private readonly animated: Float32Array;
  private inJointOrder: readonly Limb[] = [];
  /** The root's whole turn at the start of the blend. Near a half turn, the shorter way could change sides. */
  private rootTurn: Quaternion | undefined;

  /** Freezes the pose that the rig has just built. */
  constructor(
    private readonly rig: Rig,
    private readonly limbs: readonly Limb[],
  ) {
    this.frozen = rig.stack.result.slice(0, rig.layout.firstProperty);
    this.animated = this.frozen.slice();
    this.follow(limbs);
  }

  /** Joint by joint, so that the format does not depend on how a pose is laid out. */
  save(): SavedFields {
    const frozen = Array.from(this.rig.parents, (_, joint) => {
      readJoint(this.frozen, joint, own);
      return [...own.position, ...own.quaternion, ...own.scale];
    });
    return { frozen, rootTurn: this.rootTurn?.toArray() ?? null };
  }

  load({ frozen, rootTurn }: SavedFields): this {
    (frozen as number[][]).forEach((values, joint) => {
      own.position.fromArray(values);
      own.quaternion.fromArray(values, 3);
      own.scale.fromArray(values, 7);
      writeJoint(this.frozen, joint, own);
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
    const values = this.rig.stack.edit();
    const { animated, frozen } = this;
    for (let at = 0; at < frozen.length; at++) animated[at] = values[at];
    values.set(frozen);
    for (
      let joint = this.rig.parents[this.limbs[0].plan.joint];
      joint >= 0;
      joint = this.rig.parents[joint]
    ) {
      readJoint(animated, joint, own);
      writeJoint(values, joint, own);
    }
    pose.begin(pose.modelMatrix, pose.alpha);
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
    const values = this.rig.stack.edit();
    for (let joint = 0; joint < this.rig.parents.length; joint++) {
      readJoint(values, joint, own);
      readJoint(this.animated, joint, other);
      own.position.lerp(other.position, share);
      own.scale.lerp(other.scale, share);
      if (joint === root) this.turnRoot(share, isTick);
      else own.quaternion.slerp(other.quaternion, share);
      writeJoint(values, joint, own);
    }
    pose.begin(pose.modelMatrix, pose.alpha);
    const sunk = MathUtils.lerp(lowestAtStart, lowestAtEnd, share) - this.lowest(pose, up);
    if (sunk > 0) pose.setPosition(root, pose.getPosition(root, axis).addScaledVector(up, sunk));
  }

  private turnRoot(share: number, isTick: boolean): void {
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
