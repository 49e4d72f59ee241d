import type { Vector3 } from 'three';
import { MathUtils, Quaternion } from 'three';
import {
  createJointTransform,
  type Animator,
  type JointTransform,
  type Pose,
} from '../../animation/index.js';
import type { Entity } from '../../core/components.js';

const SECONDS = 0.2;
/** In radians. A smaller change to every joint is not worth a pose step. */
const UNSEEN = 0.01;
/** Before IK, which then plants the feet of the eased pose. */
const ORDER = -1000;

const UNTURNED = /* @__PURE__ */ new Quaternion();
const turn = /* @__PURE__ */ new Quaternion();
const local = /* @__PURE__ */ createJointTransform();

/** Eases away the jump that a correction makes in a pose, as when the server has begun a flinch. No tick reads it. */
export class PoseOffset {
  private gaps: { shift: Vector3; turn: Quaternion }[] = [];
  private age = SECONDS;
  private removeStep: (() => void) | undefined;

  constructor(
    private readonly entity: Entity,
    private readonly dt: number,
  ) {}

  /** Runs `change`, and has the pose go on from what it was. */
  across(change: () => void): void {
    const { entity } = this;
    const { animator, characterView } = entity;
    const before = animator && characterView && this.read(animator, true);
    change();
    if (!before || entity.animator !== animator) return this.clear();
    const after = this.read(animator, false);
    const gaps = before.map(({ position, quaternion }, joint) => ({
      shift: position.sub(after[joint].position),
      turn: quaternion.multiply(after[joint].quaternion.invert()),
    }));
    if (gaps.every((gap) => gap.turn.angleTo(UNTURNED) < UNSEEN)) return this.clear();
    this.gaps = gaps;
    this.age = 0;
    this.removeStep ??= characterView.addStep((pose) => this.apply(pose), ORDER);
  }

  /** Call as each tick begins, after any correction. */
  advance(): void {
    this.age += this.dt;
    if (this.age > SECONDS + this.dt) this.clear();
  }

  clear(): void {
    this.removeStep?.();
    this.removeStep = undefined;
    this.gaps = [];
  }

  private read(animator: Animator, isEased: boolean): JointTransform[] {
    return animator.readPose((pose) => {
      if (isEased) this.apply(pose);
      return Array.from(pose.rig.parents, (_, joint) => pose.getLocal(joint, createJointTransform()));
    });
  }

  private apply(pose: Pose): void {
    if (this.gaps.length !== pose.rig.parents.length) return;
    const left = 1 - MathUtils.smoothstep(this.age - (1 - pose.alpha) * this.dt, 0, SECONDS);
    this.gaps.forEach((gap, joint) => {
      pose.getLocal(joint, local);
      local.position.addScaledVector(gap.shift, left);
      local.quaternion.premultiply(turn.slerpQuaternions(UNTURNED, gap.turn, left));
      pose.setLocal(joint, local);
    });
  }
}
