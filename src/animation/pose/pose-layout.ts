import { Quaternion, Vector3, type Matrix4, type QuaternionLike, type Vector3Like } from 'three';

// A pose is one Float32Array. Joints come in groups of four, so that the kernel works on four at once:
//
//   | tx tx tx tx | ty … | tz … | qx … | qy … | qz … | qw … | sx … | sy … | sz … |  next group  | properties
//
// A channel is a joint's translation, rotation or scale, or one number of a property. Masks hold one
// weight per channel, grouped the same way: | t t t t | r r r r | s s s s |  next group  | properties

/** Floats from one component of a joint's vector or quaternion to the next. */
export const LANES = 4;
export const GROUP_FLOATS = 10 * LANES;

export const TRANSLATION = 0;
export const ROTATION = 1;
export const SCALE = 2;
export type JointChannel = typeof TRANSLATION | typeof ROTATION | typeof SCALE;

const FIRST_ROW = [0, 3, 7];

/** Where a joint's channel starts in a pose. */
export function valueIndex(joint: number, channel: JointChannel): number {
  return (joint >> 2) * GROUP_FLOATS + FIRST_ROW[channel] * LANES + (joint & 3);
}

/** Where a joint's channel is in a mask. */
export function weightIndex(joint: number, channel: JointChannel): number {
  return ((joint >> 2) * 3 + channel) * LANES + (joint & 3);
}

/** What the kernel moves as one: four joints' rotations, or one row of anything else. */
export interface PosePart {
  /** Where it starts in a pose, and how long it is. */
  at: number;
  floats: number;
  /** Where its weights start in a mask. */
  maskAt: number;
  isRotation: boolean;
}

export class PoseLayout {
  /** Rotations first. */
  readonly parts: PosePart[] = [];
  /** Joints, with the padding of the last group. */
  readonly paddedJoints: number;
  readonly firstProperty: number;
  readonly firstPropertyWeight: number;
  readonly poseFloats: number;
  readonly weightFloats: number;

  constructor(jointCount: number, propertyFloats: number) {
    const groups = Math.ceil(jointCount / LANES);
    const paddedProperties = Math.ceil(propertyFloats / LANES) * LANES;
    this.paddedJoints = groups * LANES;
    this.firstProperty = groups * GROUP_FLOATS;
    this.firstPropertyWeight = groups * 3 * LANES;
    this.poseFloats = this.firstProperty + paddedProperties;
    this.weightFloats = this.firstPropertyWeight + paddedProperties;

    const addPart = (at: number, maskAt: number, isRotation = false): void =>
      void this.parts.push({ at, floats: isRotation ? 4 * LANES : LANES, maskAt, isRotation });
    for (let joint = 0; joint < jointCount; joint += LANES)
      addPart(valueIndex(joint, ROTATION), weightIndex(joint, ROTATION), true);
    for (let joint = 0; joint < jointCount; joint += LANES) {
      for (const channel of [TRANSLATION, SCALE] as const) {
        for (let axis = 0; axis < 3; axis++)
          addPart(valueIndex(joint, channel) + axis * LANES, weightIndex(joint, channel));
      }
    }
    for (let at = 0; at < paddedProperties; at += LANES)
      addPart(this.firstProperty + at, this.firstPropertyWeight + at);
  }
}

export function readVector(pose: Float32Array, at: number, out: Vector3): Vector3 {
  return out.set(pose[at], pose[at + LANES], pose[at + 2 * LANES]);
}

export function readQuaternion(pose: Float32Array, at: number, out: Quaternion): Quaternion {
  return out.set(pose[at], pose[at + LANES], pose[at + 2 * LANES], pose[at + 3 * LANES]);
}

export function writeVector(pose: Float32Array, at: number, { x, y, z }: Vector3Like): void {
  pose[at] = x;
  pose[at + LANES] = y;
  pose[at + 2 * LANES] = z;
}

export function writeQuaternion(pose: Float32Array, at: number, rotation: QuaternionLike): void {
  writeVector(pose, at, rotation);
  pose[at + 3 * LANES] = rotation.w;
}

/** A joint's local transform, in the members that an `Object3D` has for it. */
export interface JointTransform {
  /** In its parent's frame. */
  position: Vector3;
  /** In its parent's frame. */
  quaternion: Quaternion;
  /** Along its own axes. */
  scale: Vector3;
}

export function readJoint(pose: Float32Array, joint: number, out: JointTransform): void {
  readVector(pose, valueIndex(joint, TRANSLATION), out.position);
  readQuaternion(pose, valueIndex(joint, ROTATION), out.quaternion);
  readVector(pose, valueIndex(joint, SCALE), out.scale);
}

export function writeJoint(pose: Float32Array, joint: number, transform: JointTransform): void {
  writeVector(pose, valueIndex(joint, TRANSLATION), transform.position);
  writeQuaternion(pose, valueIndex(joint, ROTATION), transform.quaternion);
  writeVector(pose, valueIndex(joint, SCALE), transform.scale);
}

/** A transform that changes nothing, to read joints into with `pose.getLocal`. */
export function createJointTransform(): JointTransform {
  return { position: new Vector3(), quaternion: new Quaternion(), scale: new Vector3(1, 1, 1) };
}

const local = /* @__PURE__ */ createJointTransform();

export function readLocalMatrix(pose: Float32Array, joint: number, out: Matrix4): Matrix4 {
  readJoint(pose, joint, local);
  return out.compose(local.position, local.quaternion, local.scale);
}
