import { MathUtils, Quaternion, Vector3, type Vector3Like } from 'three';
import type { Pose, Rig } from '../../core/index.js';

/** The sine of a bend that is clear enough to tell which way the joint folds. */
const CLEAR_BEND = 0.25;
/** A knee or an elbow folds no farther than this, in radians. */
const TIGHTEST_FOLD = 2.8;

const top = /* @__PURE__ */ new Vector3();
const upperBone = /* @__PURE__ */ new Vector3();
const lowerBone = /* @__PURE__ */ new Vector3();
const hinge = /* @__PURE__ */ new Vector3();
const posedHinge = /* @__PURE__ */ new Vector3();
const line = /* @__PURE__ */ new Vector3();
const across = /* @__PURE__ */ new Vector3();
const swing = /* @__PURE__ */ new Quaternion();
const turn = /* @__PURE__ */ new Quaternion();

/** A joint's rest rotation in model space. */
export function restRotation(rig: Rig, joint: number): Quaternion {
  const rotation = new Quaternion();
  rig.restMatrices[joint].decompose(new Vector3(), rotation, new Vector3());
  return rotation.normalize();
}

/** The lowest joint from which all of these hang, with the head. Moving it moves the whole body. */
export function trunkOf(rig: Rig, joints: readonly number[]): number {
  const all = [...joints, rig.hips, rig.head].filter((joint) => joint >= 0);
  return rig.chainTo(all[0]).findLast((above) => all.every((joint) => rig.isWithin(joint, above)))!;
}

/** The joints of these names, each of which must hang from the one before. */
export function findChain(rig: Rig, names: readonly string[]): number[] {
  const joints = names.map((name) => rig.joint(name));
  const loose = joints.findIndex((joint, at) => at > 0 && !rig.isWithin(rig.parents[joint], joints[at - 1]));
  if (loose < 0) return joints;
  throw new Error(
    `${rig.name}'s joint "${names[loose]}" does not hang from "${names[loose - 1]}". Name a chain from the body outward.`,
  );
}

/** An arm or a leg: two bones with a hinge between them. Other joints may lie along the bones. */
export class TwoBoneChain {
  readonly upper: number;
  readonly middle: number;
  readonly end: number;
  /** The share of its length that it spans when it is folded as far as it goes. */
  readonly foldedShare: number;
  /** The axis that it folds about, in the upper joint's frame. */
  private readonly restHinge: Vector3;

  /** `bulge` is where the middle joint points, in model space, if the rest pose is too straight to tell. */
  constructor(rig: Rig, joints: readonly number[], bulge: Vector3Like) {
    [this.upper, this.middle, this.end] = joints;
    const [upper, middle, end] = joints.map((joint) => rig.restPosition(joint));
    const [a, b] = [upper.distanceTo(middle), middle.distanceTo(end)];
    this.foldedShare = Math.sqrt(a * a + b * b + 2 * a * b * Math.cos(TIGHTEST_FOLD)) / (a + b);
    const first = middle.clone().sub(upper).normalize();
    const axis = first.clone().cross(end.sub(middle).normalize());
    if (axis.length() < CLEAR_BEND) axis.copy(bulge).cross(first);
    if (axis.lengthSq() < 1e-6) axis.set(1, 0, 0);
    this.restHinge = axis.normalize().applyQuaternion(restRotation(rig, this.upper).invert());
  }

  /** How far it reaches when straight. */
  length(pose: Pose): number {
    this.measure(pose);
    return upperBone.length() + lowerBone.length();
  }

  /** Puts the end on `target`, or as near as it reaches. It folds in the plane that the pose gave it. */
  solve(pose: Pose, target: Vector3): void {
    this.measure(pose);
    this.fold(pose, top.distanceTo(target));
    line.subVectors(target, top).normalize();
    if (line.lengthSq() === 0) return;
    // The shortest way round a wide swing would twist the limb, so it goes about the hinge first.
    upperBone.add(lowerBone).normalize();
    const share = MathUtils.smoothstep(across.crossVectors(line, hinge).length(), 0.2, 0.7);
    const sine = across.crossVectors(upperBone, line).dot(hinge);
    const cosine = upperBone.dot(line) - upperBone.dot(hinge) * line.dot(hinge);
    swing.setFromAxisAngle(hinge, share * Math.atan2(sine, cosine));
    pose.rotate(this.upper, turn.setFromUnitVectors(upperBone.applyQuaternion(swing), line).multiply(swing));
  }

  /** Turns the limb about the line from its top to its end, until the middle joint points along `direction`. */
  point(pose: Pose, direction: Vector3): void {
    this.measure(pose);
    this.findHinge(pose);
    line.addVectors(upperBone, lowerBone).normalize();
    across.crossVectors(line, hinge);
    const angle = Math.atan2(hinge.crossVectors(across, direction).dot(line), across.dot(direction));
    pose.rotate(this.upper, turn.setFromAxisAngle(line, angle));
  }

  private measure(pose: Pose): void {
    pose.getPosition(this.upper, top);
    pose.getPosition(this.middle, upperBone);
    pose.getPosition(this.end, lowerBone).sub(upperBone);
    upperBone.sub(top);
  }

  /** A straight limb has no plane of its own, and one that is bent backwards has the wrong one. */
  private findHinge(pose: Pose): void {
    hinge.copy(this.restHinge).applyQuaternion(pose.getRotation(this.upper, turn));
    posedHinge.crossVectors(upperBone, lowerBone).divideScalar(upperBone.length() * lowerBone.length() || 1);
    const trust = MathUtils.smoothstep(posedHinge.dot(hinge), 0, CLEAR_BEND);
    hinge.lerp(posedHinge.normalize(), trust).normalize();
  }

  /** Turns the lower bone about the hinge until the end is `distance` from the top. */
  private fold(pose: Pose, distance: number): void {
    this.findHinge(pose);
    // After a turn by a, the bones' dot product is fixed + cosine·cos(a) − sine·sin(a).
    const fixed = upperBone.dot(hinge) * lowerBone.dot(hinge);
    const cosine = upperBone.dot(lowerBone) - fixed;
    const sine = across.crossVectors(upperBone, lowerBone).dot(hinge);
    const size = Math.sqrt(cosine * cosine + sine * sine);
    if (size === 0) return;
    const wanted = (distance * distance - upperBone.lengthSq() - lowerBone.lengthSq()) / 2;
    const bend = Math.min(Math.acos(MathUtils.clamp((wanted - fixed) / size, -1, 1)), TIGHTEST_FOLD);
    turn.setFromAxisAngle(hinge, bend - Math.atan2(sine, cosine));
    lowerBone.applyQuaternion(turn);
    pose.rotate(this.middle, turn);
  }
}
