import { MathUtils, Quaternion, Vector3, type Vector3Like } from 'three';

/** The places in a sample's `motion`. They are part of the network protocol. */
export const FIELD = {
  x: 0,
  z: 1,
  yaw: 2,
  /** How far through its loop the leading gait is, and at `gait`, one more than the index of that clip. */
  phase: 3,
  y: 4,
  /** The stick, from the way that the character faces. */
  moveAngle: 5,
  moveLength: 6,
  faceAngle: 7,
  flags: 8,
  stepOffset: 9,
  gait: 10,
  swingX: 11,
  swingZ: 12,
  /** Counts, which only grow. */
  jumps: 13,
  cuts: 14,
  skips: 15,
  landings: 16,
} as const;
export const FIELD_COUNT = 17;

export const FLAG = {
  grounded: 1,
  crouch: 2,
  faces: 4,
  disabled: 8,
  ignoresControl: 16,
  looksGrounded: 32,
  unpredictable: 64,
} as const;

/** Coarser places would show as sliding feet: at a walk, an update covers only 7 cm. */
export const PER_METRE = 2048;
export const PER_RADIAN = 512;
export const PER_LOOP = 128;
const STICK_PER_RADIAN = 128 / Math.PI;
const PER_STICK = 1024;

const Y = /* @__PURE__ */ new Vector3(0, 1, 0);
const twist = /* @__PURE__ */ new Quaternion();
const swing = /* @__PURE__ */ new Quaternion();
const vector = /* @__PURE__ */ new Vector3();

/** Also 0 for a number that is not finite. */
export const whole = (value: number): number => (Number.isFinite(value) ? Math.round(value) + 0 : 0);

/** A rotation is a turn about Y and then a swing, which for an upright character is none and costs nothing. */
export function writePlace(motion: number[], position: Vector3Like, rotation: Readonly<Quaternion>): void {
  motion[FIELD.x] = whole(position.x * PER_METRE);
  motion[FIELD.y] = whole(position.y * PER_METRE);
  motion[FIELD.z] = whole(position.z * PER_METRE);
  const yaw =
    MathUtils.euclideanModulo(2 * Math.atan2(rotation.y, rotation.w) + Math.PI, 2 * Math.PI) - Math.PI;
  swing.multiplyQuaternions(rotation, twist.setFromAxisAngle(Y, -yaw));
  const sine = Math.hypot(swing.x, swing.z);
  const scale = (2 * Math.atan2(sine, Math.abs(swing.w)) * (swing.w < 0 ? -1 : 1)) / sine;
  motion[FIELD.yaw] = whole(yaw * PER_RADIAN);
  motion[FIELD.swingX] = whole(swing.x * scale * PER_RADIAN);
  motion[FIELD.swingZ] = whole(swing.z * scale * PER_RADIAN);
}

export function readPosition(motion: readonly number[], out: Vector3): Vector3 {
  return out.set(motion[FIELD.x], motion[FIELD.y], motion[FIELD.z]).divideScalar(PER_METRE);
}

export function readRotation(motion: readonly number[], out: Quaternion): Quaternion {
  const angle = vector.set(motion[FIELD.swingX], 0, motion[FIELD.swingZ]).length() / PER_RADIAN;
  out.setFromAxisAngle(vector.normalize(), angle);
  return out.multiply(twist.setFromAxisAngle(Y, motion[FIELD.yaw] / PER_RADIAN));
}

function angleFrom(rotation: Readonly<Quaternion>, direction: Vector3Like): number {
  const { x, z } = vector.copy(direction).applyQuaternion(swing.copy(rotation).invert());
  return whole(Math.atan2(x, z) * STICK_PER_RADIAN);
}

export function writeStick(
  motion: number[],
  rotation: Readonly<Quaternion>,
  move: Vector3,
  face: Vector3Like | null | undefined,
): void {
  motion[FIELD.moveLength] = whole(Math.min(move.length(), 1) * PER_STICK);
  if (motion[FIELD.moveLength] > 0) motion[FIELD.moveAngle] = angleFrom(rotation, move);
  if (face) motion[FIELD.faceAngle] = angleFrom(rotation, face);
}

const sampled = /* @__PURE__ */ new Quaternion();

function readDirection(motion: readonly number[], field: number, length: number, out: Vector3): Vector3 {
  readRotation(motion, sampled);
  return out.setFromCylindricalCoords(length, motion[field] / STICK_PER_RADIAN, 0).applyQuaternion(sampled);
}

export const readMove = (motion: readonly number[], out: Vector3): Vector3 =>
  readDirection(motion, FIELD.moveAngle, motion[FIELD.moveLength] / PER_STICK, out);

export const readFace = (motion: readonly number[], out: Vector3): Vector3 =>
  readDirection(motion, FIELD.faceAngle, 1, out);

export const hasFlag = (motion: readonly number[], flag: number): boolean =>
  (motion[FIELD.flags] & flag) !== 0;
