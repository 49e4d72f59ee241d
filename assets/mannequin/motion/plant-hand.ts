import { Matrix4, Quaternion, Vector3 } from 'three';
import { clamp, radians } from '../curves.js';
import { indexOf, restOf, signOf, skinMatrices, type JointPose, type Side } from '../skeleton.js';

const UPPER_ARM = restOf('LeftLowerArm').distanceTo(restOf('LeftUpperArm'));
const FOREARM = restOf('LeftHand').distanceTo(restOf('LeftLowerArm'));
const WRIST_HEIGHT = 0.052;
const UP = new Vector3(0, 1, 0);

/** The rotation of an arm's bone that runs along `direction`, with the elbow's hinge as given. */
function boneRotation(direction: Vector3, hinge: Vector3, sign: number): Quaternion {
  const x = direction.clone().normalize().multiplyScalar(sign);
  return new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(x, hinge, x.clone().cross(hinge)));
}

/** Lays a palm flat on a place, with the elbow back and a little out. */
export function plantHand(out: JointPose, side: Side, [share, x, y, z, yaw]: number[]): void {
  const sign = signOf(side);
  const collar = skinMatrices(out)[indexOf(`${side}Shoulder`)];
  const collarRotation = new Quaternion().setFromRotationMatrix(collar);
  const toWrist = new Vector3(x, y + WRIST_HEIGHT, z).sub(restOf(`${side}UpperArm`).applyMatrix4(collar));
  const reach = clamp(toWrist.length(), 0.1, UPPER_ARM + FOREARM - 0.002);
  const line = toWrist.normalize();
  const back = new Vector3(sign, 0, 0).cross(line).multiplyScalar(sign);
  const outward = back
    .add(new Vector3(0.55 * sign, 0, 0))
    .projectOnPlane(line)
    .normalize();
  const along = (reach ** 2 + UPPER_ARM ** 2 - FOREARM ** 2) / (2 * reach);
  const elbow = line.clone().multiplyScalar(along);
  elbow.addScaledVector(outward, Math.sqrt(UPPER_ARM ** 2 - along ** 2));
  const hinge = line.clone().cross(outward).multiplyScalar(sign);

  const upper = boneRotation(elbow, hinge, sign);
  const lower = boneRotation(line.multiplyScalar(reach).sub(elbow), hinge, sign);
  const hand = new Quaternion().setFromAxisAngle(UP, radians(yaw - 90 * sign));
  // The forearm takes half of the wrist's twist, or the wrist would pinch.
  const wrist = lower.clone().invert().multiply(hand);
  lower.multiply(new Quaternion().slerp(new Quaternion(wrist.x, 0, 0, wrist.w).normalize(), 0.5));

  const blend = (name: string, parent: Quaternion, rotation: Quaternion): void =>
    void out.rotations[indexOf(side + name)].slerp(parent.clone().invert().multiply(rotation), share);
  blend('UpperArm', collarRotation, upper);
  blend('LowerArm', upper, lower);
  blend('Hand', lower, hand);
}
