import { Euler, Matrix4, Quaternion, Vector3 } from 'three';
import { clamp, ease, radians } from '../curves.js';
import { indexOf, restOf, restPose, SIDES, signOf, type JointPose, type Side } from '../skeleton.js';
import { plantHand } from './plant-hand.js';
import type { Pose } from './pose.js';

const ANKLE_HEIGHT = restOf('LeftFoot').y;
const ANKLE_TO_TOES = restOf('LeftToes').sub(restOf('LeftFoot'));
const ANKLE_TO_HEEL = 0.04;
/** The thigh and the shin are equally long. */
const BONE_LENGTH = restOf('LeftLowerLeg').y - ANKLE_HEIGHT;
export const LEG_LENGTH = 2 * BONE_LENGTH;
/** Over this last stretch of its reach a leg straightens ever more slowly, so that the knee never snaps. */
export const SOFT_REACH = 0.005;

function turn(x = 0, y = 0, z = 0, order: Euler['order'] = 'YXZ'): Quaternion {
  return new Quaternion().setFromEuler(new Euler(radians(x), radians(y), radians(z), order));
}
const inverse = (rotation: Quaternion): Quaternion => rotation.clone().invert();

function set(out: JointPose, name: string, rotation: Quaternion): void {
  out.rotations[indexOf(name)].copy(rotation);
}

function poseTrunk(out: JointPose, pose: Pose): void {
  const [x = 0, z = 0, yaw = 0, height = 0] = pose.root ?? [];
  out.root.set(x, height, z);
  out.hips.add(new Vector3(...pose.shift));
  const [hips, chest, head] = [pose.hips, pose.chest, pose.head].map((angles) => turn(...angles));
  const spine = hips.clone().slerp(chest, 0.5);
  const neck = chest.clone().slerp(head, 0.5);
  set(out, 'Root', turn(0, yaw));
  set(out, 'Hips', hips);
  set(out, 'Spine', inverse(hips).multiply(spine));
  set(out, 'Chest', inverse(spine).multiply(chest));
  set(out, 'Neck', inverse(chest).multiply(neck));
  set(out, 'Head', inverse(neck).multiply(head));
}

function poseArm(out: JointPose, side: Side, values: number[]): void {
  const [swing, spread, twist, elbow, wrist = 0, palm = 0, fist = 0] = values;
  const sign = signOf(side);
  const arm = turn(-swing, 0, sign * (spread - 90), 'XYZ').multiply(turn(twist));
  // The collarbone follows the arm forward and up, as a real one does.
  const reach = new Vector3(sign, 0, 0).applyQuaternion(arm);
  const shoulder = turn(0, -sign * 13 * reach.z, sign * (26 * ease(reach.y, -1, 1) - 6));
  // With no twist joint, it also takes part of an outward twist, or the shoulder would pinch.
  shoulder.multiply(turn(0.3 * Math.min(twist, 0)));
  set(out, `${side}Shoulder`, shoulder);
  set(out, `${side}UpperArm`, inverse(shoulder).multiply(arm));
  set(out, `${side}LowerArm`, turn(palm / 2, -sign * elbow));
  set(out, `${side}Hand`, turn(palm / 2, 0, -sign * wrist));
  set(out, `${side}Fingers`, turn(0, 0, -sign * 66 * fist));
  set(out, `${side}FingerTips`, turn(0, 0, -sign * 72 * fist));
  set(out, `${side}Thumb`, turn(32 * fist, sign * 10 * fist, -sign * 8 * fist));
}

/** A raised heel pivots on the ball of the foot. Raised toes rock on the heel, under an ankle that keeps its place. */
function ankleOf([x, lift, z, pitch = 0, yaw = 0]: number[]): Vector3 {
  const ankle = new Vector3(x, ANKLE_HEIGHT + lift, z);
  if (pitch >= 0) {
    ankle.add(ANKLE_TO_TOES.clone().applyQuaternion(turn(0, yaw)));
    return ankle.sub(ANKLE_TO_TOES.clone().applyQuaternion(turn(pitch, yaw)));
  }
  const angle = radians(-pitch);
  return ankle.setY(lift + ANKLE_HEIGHT * Math.cos(angle) + ANKLE_TO_HEEL * Math.sin(angle));
}

/** From the hip joint to where the pose wants the ankle, in the root's frame. */
export function hipToAnkle(pose: Pose, side: Side): Vector3 {
  const [x = 0, z = 0, yaw = 0, height = 0] = pose.root ?? [];
  const hip = restOf(`${side}UpperLeg`)
    .sub(restOf('Hips'))
    .applyQuaternion(turn(...pose.hips));
  hip.add(restOf('Hips')).add(new Vector3(...pose.shift));
  const ankle = ankleOf(pose.feet[SIDES.indexOf(side)]);
  return ankle
    .sub(new Vector3(x, height, z))
    .applyQuaternion(turn(0, -yaw))
    .sub(hip);
}

function poseLeg(out: JointPose, side: Side, pose: Pose): void {
  const index = SIDES.indexOf(side);
  const [, , , pitch = 0, clipYaw = 0, toeBend = 1] = pose.feet[index];
  const yaw = clipYaw - (pose.root?.[2] ?? 0);
  const toAnkle = hipToAnkle(pose, side);
  const excess = toAnkle.length() - (LEG_LENGTH - SOFT_REACH);
  const reach = excess > 0 ? LEG_LENGTH - SOFT_REACH * Math.exp(-excess / SOFT_REACH) : toAnkle.length();
  const bend = (Math.acos(clamp(reach / LEG_LENGTH, 0, 1)) * 180) / Math.PI;

  // The knee's hinge lies across the foot, so the knee points where the toes do.
  const up = toAnkle.normalize().negate();
  const hinge = new Vector3(1, 0, 0).applyQuaternion(turn(0, yaw)).projectOnPlane(up).normalize();
  const line = new Quaternion().setFromRotationMatrix(
    new Matrix4().makeBasis(hinge, up, hinge.clone().cross(up)),
  );
  const thigh = line.clone().multiply(turn(-bend));
  const shin = line.clone().multiply(turn(bend));

  const [share = 0, forward = 0, spread = 0, knee = 0, point = 0] = pose.legs?.[index] ?? [];
  const freeThigh = turn(-forward, 0, signOf(side) * spread, 'XYZ');
  set(
    out,
    `${side}UpperLeg`,
    inverse(turn(...pose.hips))
      .multiply(thigh)
      .slerp(freeThigh, share),
  );
  set(out, `${side}LowerLeg`, turn(2 * bend).slerp(turn(knee), share));
  set(out, `${side}Foot`, inverse(shin).multiply(turn(pitch, yaw)).slerp(turn(point), share));
  set(out, `${side}Toes`, turn(-Math.max(pitch, 0) * toeBend * (1 - share)));
}

/** Turns a pose into joint rotations, with IK for the legs. */
export function solve(pose: Pose): JointPose {
  const out = restPose();
  poseTrunk(out, pose);
  SIDES.forEach((side, index) => {
    poseArm(out, side, pose.arms[index]);
    if (pose.hands?.[index][0]) plantHand(out, side, pose.hands[index]);
    poseLeg(out, side, pose);
  });
  return out;
}
