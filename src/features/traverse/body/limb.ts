import { Matrix4, Quaternion, Vector3 } from 'three';
import type { Humanoid, Rig } from '../../../core/index.js';
import { Arm, restRotation, TwoBoneChain } from '../../ik/index.js';

/** With no joint there, the knuckles and the ball of the foot are this share of the limb's length beyond its end. */
const USUAL_TIP = 0.17;

const basis = /* @__PURE__ */ new Matrix4();
const side = /* @__PURE__ */ new Vector3();
const square = /* @__PURE__ */ new Vector3();

function frameOf(along: Vector3, back: Vector3, out: Quaternion): Quaternion {
  side.crossVectors(back, along).normalize();
  return out.setFromRotationMatrix(basis.makeBasis(side, square.crossVectors(along, side), along));
}

/** An arm or a leg that holds on by its tip: the knuckles, or the sole under the ball of the foot. */
export class Limb {
  readonly length: number;
  /** From the wrist or the ankle to the tip, in metres. */
  readonly tipLength: number;
  /** In the frame of its end. */
  private readonly toTip: Vector3;
  private readonly fromFrame: Quaternion;

  /** In the rest pose, its fingers or toes point `along`, and the back of the hand or foot faces `back`. */
  constructor(
    rig: Rig,
    readonly chain: TwoBoneChain,
    tip: Vector3,
    along: Vector3,
    back: Vector3,
  ) {
    const [upper, middle, end] = [chain.upper, chain.middle, chain.end].map((joint) =>
      rig.restPosition(joint),
    );
    const rest = restRotation(rig, chain.end);
    this.length = upper.distanceTo(middle) + middle.distanceTo(end);
    this.toTip = tip.clone().sub(end).applyQuaternion(rest.clone().invert());
    this.tipLength = this.toTip.length();
    this.fromFrame = frameOf(along, back, new Quaternion()).invert().multiply(rest);
  }

  /** Writes the rotation that points it `along`, and changes `tip` to where its end must then be. */
  place(tip: Vector3, along: Vector3, back: Vector3, rotation: Quaternion): void {
    frameOf(along, back, rotation).multiply(this.fromFrame);
    tip.sub(this.endToTip(rotation, side));
  }

  /** From the wrist or the ankle to the tip, with that joint at this rotation. */
  endToTip(rotation: Quaternion, out: Vector3): Vector3 {
    return out.copy(this.toTip).applyQuaternion(rotation);
  }
}

/** Undefined if the joints are not one line of bones, as when the feet hang from an IK rig. */
function chainOf(rig: Rig, names: string[]): number[] | undefined {
  const joints = names.map((name) => rig.joint(name));
  return rig.isWithin(joints[2], joints[1]) && rig.isWithin(joints[1], joints[0]) ? joints : undefined;
}

export function findArm(rig: Rig, bones: Humanoid, which: 'left' | 'right'): Limb | undefined {
  const joints = chainOf(rig, [bones[`${which}UpperArm`], bones[`${which}LowerArm`], bones[`${which}Hand`]]);
  if (!joints) return undefined;
  const [shoulder, elbow, wrist] = joints.map((joint) => rig.restPosition(joint));
  const finger = bones[`${which}MiddleProximal`] ?? bones[`${which}IndexProximal`];
  const guess = wrist
    .clone()
    .sub(elbow)
    .setLength(USUAL_TIP * shoulder.distanceTo(wrist));
  const knuckle = finger ? rig.restPosition(rig.joint(finger)) : guess.add(wrist);
  const along = knuckle.clone().sub(wrist).normalize();
  // Palms rest down in a T-pose, and inward when the arms hang.
  return new Limb(rig, new Arm(rig, joints), knuckle, along, new Vector3(Math.sign(wrist.x), 1, 0));
}

export function findLeg(rig: Rig, bones: Humanoid, which: 'left' | 'right'): Limb | undefined {
  const joints = chainOf(rig, [bones[`${which}UpperLeg`], bones[`${which}LowerLeg`], bones[`${which}Foot`]]);
  if (!joints) return undefined;
  const [hip, , ankle] = joints.map((joint) => rig.restPosition(joint));
  const [toes, ahead] = [bones[`${which}Toes`], new Vector3(0, 0, 1)];
  const ball = toes ? rig.restPosition(rig.joint(toes)) : ankle.addScaledVector(ahead, USUAL_TIP * hip.y);
  return new Limb(rig, new TwoBoneChain(rig, joints, ahead), ball.setY(0), ahead, new Vector3(0, 1, 0));
}
