import { MathUtils, Quaternion, Vector3 } from 'three';
import type { Pose } from '../../../core/index.js';
import { Arm } from '../../ik/index.js';
import type { Limb } from '../body/limb.js';
import { LimbGoal } from './stance.js';

/** Seconds in which a limb takes hold, and lets go. */
export const [TAKING, GIVING] = [0.12, 0.16];
/** The body moves rather than stretch an arm beyond this share of its length. */
const LONGEST_REACH = 0.975;

const point = /* @__PURE__ */ new Vector3();
const joint = /* @__PURE__ */ new Vector3();
const rotation = /* @__PURE__ */ new Quaternion();
const unturn = /* @__PURE__ */ new Quaternion();
const before = /* @__PURE__ */ Array.from({ length: 3 }, () => new Quaternion());

/** The drawn model's place and turn, which a limb that is letting go is kept relative to. */
export interface ModelFrame {
  position: Vector3;
  rotation: Quaternion;
}

/** Puts one limb on its goal, and fades it in and out. */
export class LimbPose {
  /** The last goal, in the model's frame. */
  private readonly held = new LimbGoal();
  private readonly joints: number[];

  constructor(private readonly limb: Limb) {
    const { upper, middle, end } = limb.chain;
    this.joints = [upper, middle, end];
  }

  get weight(): number {
    return this.held.weight;
  }

  /** With no last frame to go on from, `seconds` is Infinity, and `age` tells how long it has held. */
  follow(goal: LimbGoal, model: ModelFrame, seconds: number, age: number): void {
    const { held } = this;
    const [least, most] =
      seconds === Infinity
        ? [0, age / TAKING]
        : [held.weight - seconds / GIVING, held.weight + seconds / TAKING];
    held.weight = MathUtils.clamp(goal.weight, least, most);
    if (goal.weight === 0) return;
    unturn.copy(model.rotation).invert();
    held.point.subVectors(goal.point, model.position).applyQuaternion(unturn);
    held.rotation.multiplyQuaternions(unturn, goal.rotation);
    held.bulge.copy(goal.bulge).applyQuaternion(unturn);
  }

  /** Writes how far the body must move for the limb to get to its goal. */
  shortfall(pose: Pose, model: ModelFrame, out: Vector3): Vector3 {
    const { chain } = this.limb;
    out
      .copy(this.held.point)
      .applyQuaternion(model.rotation)
      .add(model.position)
      .sub(pose.getPosition(chain.upper, joint));
    return out.setLength(Math.max(out.length() - LONGEST_REACH * chain.length(pose), 0) * this.weight ** 4);
  }

  apply(pose: Pose, model: ModelFrame): void {
    const { held, joints } = this;
    const { chain } = this.limb;
    if (held.weight === 0) return;
    const weight = MathUtils.smoothstep(held.weight, 0, 1);
    point.copy(held.point).applyQuaternion(model.rotation).add(model.position);
    rotation.multiplyQuaternions(model.rotation, held.rotation);
    if (chain instanceof Arm) return chain.reach(pose, point, weight, rotation);
    for (let index = 0; index < 3; index++) pose.getLocalRotation(joints[index], before[index]);
    chain.solve(pose, point);
    if (held.bulge.lengthSq() > 0) chain.point(pose, point.copy(held.bulge).applyQuaternion(model.rotation));
    pose.setRotation(chain.end, rotation);
    for (let index = 0; index < 3 && weight < 1; index++)
      pose.setLocalRotation(
        joints[index],
        before[index].slerp(pose.getLocalRotation(joints[index], rotation), weight),
      );
  }
}
