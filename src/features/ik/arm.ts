import { Quaternion, Vector3 } from 'three';
import type { Pose, Rig } from '../../core/index.js';
import { TwoBoneChain } from './two-bone-chain.js';

/** Over this last share of its length an arm straightens ever more slowly, so that the elbow never snaps. */
const SOFT_REACH = 0.02;
const BACK = { x: 0, y: 0, z: -1 };

const shoulder = /* @__PURE__ */ new Vector3();
const line = /* @__PURE__ */ new Vector3();
const wrist = /* @__PURE__ */ new Vector3();
const elbow = /* @__PURE__ */ new Vector3();
const pivot = /* @__PURE__ */ new Vector3();
const solved = /* @__PURE__ */ new Quaternion();
const before = /* @__PURE__ */ Array.from({ length: 3 }, () => new Quaternion());

/** A limb that reaches: it chooses where its elbow goes, and fades by angle, so that the hand moves on an arc. */
export class Arm extends TwoBoneChain {
  /** 1 on the model's left, and -1 on its right. */
  readonly side: number;

  constructor(
    rig: Rig,
    private readonly joints: readonly number[],
  ) {
    super(rig, joints, BACK);
    this.side = rig.restPosition(this.end).x < 0 ? -1 : 1;
  }

  /** `rotation` is the hand's, in world space. With `keepsElbow`, the elbow points as the pose had it. */
  reach(pose: Pose, target: Vector3, weight: number, rotation?: Quaternion, keepsElbow = false): void {
    const { joints } = this;
    for (let index = 0; index < 3; index++) pose.getLocalRotation(joints[index], before[index]);
    const length = this.length(pose);
    const soft = SOFT_REACH * length;
    line.subVectors(target, pose.getPosition(this.upper, shoulder));
    const excess = line.length() - (length - soft);
    if (excess > 0) line.setLength(length - soft * Math.exp(-excess / soft));
    this.solve(pose, wrist.addVectors(shoulder, line));
    if (!keepsElbow) this.point(pose, this.restingElbow(pose));
    if (rotation) pose.setRotation(this.end, rotation);
    for (let index = 0; index < 3 && weight < 1; index++)
      pose.setLocalRotation(
        joints[index],
        before[index].slerp(pose.getLocalRotation(joints[index], solved), weight),
      );
  }

  /**
   * Down and a little out for a reach ahead, carried from there to wherever the arm points. So the one direction
   * in which it is undefined lies behind the other shoulder, where no arm goes.
   */
  private restingElbow({ modelMatrix }: Pose): Vector3 {
    pivot.set(0.5 * this.side, -0.2, 1).transformDirection(modelMatrix);
    elbow.set(0.45 * this.side, -1, -0.425).transformDirection(modelMatrix);
    return elbow.applyQuaternion(solved.setFromUnitVectors(pivot, line.normalize()));
  }
}
