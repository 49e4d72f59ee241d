import { Matrix4, Quaternion, Vector3, type QuaternionLike, type Vector3Like } from 'three';
import { checkQuaternion, checkVector } from '../../common/checks.js';
import type { Rig } from '../rig/rig.js';
import {
  readQuaternion,
  ROTATION,
  TRANSLATION,
  valueIndex,
  writeQuaternion,
  writeVector,
} from './pose-layout.js';

/** A joint's name, or its index from `rig.joint(name)`, which is quicker. */
export type JointLike = string | number;

/** Changes a pose after the animator has made it. `seconds` is the length of the frame. */
export type PoseStep = (pose: Pose, seconds: number) => void;

const matrix = /* @__PURE__ */ new Matrix4();
const vector = /* @__PURE__ */ new Vector3();
const unused = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();
const given = /* @__PURE__ */ new Quaternion();

/**
 * A character's pose in world space, open to change. What hangs from a joint goes with it. The pose is
 * made afresh for each frame, so changes never accumulate. Do not keep it, or sample another, meanwhile.
 */
export class Pose {
  /** From model space to the world. */
  readonly modelMatrix: Matrix4 = new Matrix4();
  /** How far this instant is from the tick before last (0) to the last (1). */
  alpha = 1;
  private isWalked = false;

  /** @internal */
  constructor(
    /** The joints that it poses. Look an index up once with `rig.joint`, to skip the search by name. */
    readonly rig: Rig,
  ) {}

  /** @internal Takes up the pose that the rig's stack has just built. */
  begin(modelMatrix: Matrix4, alpha: number): this {
    this.modelMatrix.copy(modelMatrix);
    this.alpha = alpha;
    this.isWalked = false;
    return this;
  }

  /** Writes a joint's world matrix to `out`. */
  getMatrix(joint: JointLike, out: Matrix4): Matrix4 {
    const { stack } = this.rig;
    if (!this.isWalked) stack.walkHierarchy();
    this.isWalked = true;
    return stack.readModelMatrix(this.indexOf(joint), out).premultiply(this.modelMatrix);
  }

  /** Writes a joint's world position to `out`. */
  getPosition(joint: JointLike, out: Vector3): Vector3 {
    return out.setFromMatrixPosition(this.getMatrix(joint, matrix));
  }

  /** Writes a joint's world rotation to `out`. */
  getRotation(joint: JointLike, out: Quaternion): Quaternion {
    this.getMatrix(joint, matrix).decompose(unused, out, unused);
    return out.normalize();
  }

  /** In its parent's frame. */
  getLocalRotation(joint: JointLike, out: Quaternion): Quaternion {
    return readQuaternion(this.rig.stack.result, valueIndex(this.indexOf(joint), ROTATION), out);
  }

  /** Moves a joint, and all that hangs from it, to a world position. */
  setPosition(joint: JointLike, position: Vector3Like): void {
    const index = this.indexOf(joint);
    vector.copy(checkVector("A joint's position", position)).applyMatrix4(this.parentMatrix(index).invert());
    writeVector(this.rig.stack.edit(), valueIndex(index, TRANSLATION), vector);
    this.isWalked = false;
  }

  /** Gives a joint a world rotation. All that hangs from it turns too. */
  setRotation(joint: JointLike, rotation: QuaternionLike): void {
    const index = this.indexOf(joint);
    this.parentMatrix(index).decompose(unused, turn, unused);
    this.setLocalRotation(index, turn.normalize().invert().multiply(toUnit(rotation)));
  }

  /** Turns a joint about its own position, by a rotation in world space. */
  rotate(joint: JointLike, rotation: QuaternionLike): void {
    this.setRotation(joint, toUnit(rotation).multiply(this.getRotation(joint, turn)));
  }

  /** Sets a joint's rotation in its parent's frame. */
  setLocalRotation(joint: JointLike, rotation: QuaternionLike): void {
    writeQuaternion(this.rig.stack.edit(), valueIndex(this.indexOf(joint), ROTATION), toUnit(rotation));
    this.isWalked = false;
  }

  private parentMatrix(joint: number): Matrix4 {
    return joint === 0 ? matrix.copy(this.modelMatrix) : this.getMatrix(this.rig.parents[joint], matrix);
  }

  private indexOf(joint: JointLike): number {
    if (typeof joint !== 'number') return this.rig.joint(joint);
    if (this.rig.parents[joint] !== undefined) return joint;
    throw new RangeError(`${this.rig.name} has no joint ${joint}. Get an index from rig.joint(name).`);
  }
}

function toUnit(rotation: QuaternionLike): Quaternion {
  const { x, y, z, w } = checkQuaternion("A joint's rotation", rotation);
  return given.set(x, y, z, w).normalize();
}
