import { Matrix4, Quaternion, Vector3, type QuaternionLike, type Vector3Like } from 'three';
import { checkNumber, checkQuaternion, checkVector } from '../../common/checks.js';
import type { Rig } from '../rig/rig.js';
import {
  readJoint,
  readQuaternion,
  readVector,
  ROTATION,
  SCALE,
  TRANSLATION,
  valueIndex,
  writeJoint,
  writeQuaternion,
  writeVector,
  type JointTransform,
} from './pose-layout.js';
import type { PoseStack } from './pose-stack.js';

/** A joint's name, or its index from `rig.joint(name)`, which is quicker. */
export type JointLike = string | number;

/** Changes a pose after the animator has made it. `seconds` is the simulated time since it last ran: 0 while paused. */
export type PoseStep = (pose: Pose, seconds: number) => void;

const matrix = /* @__PURE__ */ new Matrix4();
const vector = /* @__PURE__ */ new Vector3();
const unused = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();
const given = /* @__PURE__ */ new Quaternion();

/**
 * A character's pose in world space, open to change. What hangs from a joint goes with it. The pose is
 * made afresh for each frame, so changes never accumulate. It is valid only within the call that it is given to.
 */
export class Pose {
  /** From model space to the world. */
  readonly modelMatrix: Matrix4 = new Matrix4();
  /** How far this instant is from the tick before last (0) to the last (1). */
  alpha = 1;
  /** True for the first pose after a teleport or a restore, so that a step that smooths or remembers starts afresh. */
  cut = false;
  /** What level of detail leaves of IK, from 0 to 1. */
  ikWeight = 1;
  /** Whether level of detail asks for IK. `ikWeight` eases toward 1 while it does, and toward 0 while it does not. */
  wantsIk = true;
  private isWalked = false;
  /** Another pose has the rig's stack, and this one's values are in `parkedValues`. */
  private isParked = false;
  private parkedValues: Float32Array | undefined;

  /** @internal */
  constructor(
    /** The joints that it poses. Look an index up once with `rig.joint`, to skip the search by name. */
    readonly rig: Rig,
  ) {}

  /** @internal Points this object at the pose that the rig's stack has just built. */
  begin(modelMatrix: Matrix4, alpha: number): this {
    this.modelMatrix.copy(modelMatrix);
    this.alpha = alpha;
    this.isWalked = this.isParked = false;
    this.rig.stack.holder = this;
    return this;
  }

  /** @internal Copies its values out of the rig's stack, so that another pose can be built there. */
  park(): void {
    const { result } = this.rig.stack;
    (this.parkedValues ??= new Float32Array(result.length)).set(result);
    this.isParked = true;
  }

  /** @internal The rig's stack, with this pose's values in it. */
  claimStack(): PoseStack {
    if (this.isParked) this.unpark();
    return this.rig.stack;
  }

  /** Writes a joint's world matrix to `out`. */
  getMatrix(joint: JointLike, out: Matrix4): Matrix4 {
    const stack = this.claimStack();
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
    return readQuaternion(this.claimStack().result, valueIndex(this.indexOf(joint), ROTATION), out);
  }

  /** Moves a joint, and all that hangs from it, to a world position. */
  setPosition(joint: JointLike, position: Vector3Like): void {
    const index = this.indexOf(joint);
    vector.copy(checkVector("A joint's position", position)).applyMatrix4(this.parentMatrix(index).invert());
    writeVector(this.claimStack().edit(), valueIndex(index, TRANSLATION), vector);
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
    writeQuaternion(this.claimStack().edit(), valueIndex(this.indexOf(joint), ROTATION), toUnit(rotation));
    this.isWalked = false;
  }

  /** Writes a joint's scale along its own axes to `out`. */
  getLocalScale(joint: JointLike, out: Vector3): Vector3 {
    return readVector(this.claimStack().result, valueIndex(this.indexOf(joint), SCALE), out);
  }

  /** Sets a joint's scale, evenly or along each of its axes. All that hangs from it is scaled too. */
  setLocalScale(joint: JointLike, scale: number | Vector3Like): void {
    const at = valueIndex(this.indexOf(joint), SCALE);
    if (typeof scale === 'number') vector.setScalar(checkNumber("A joint's scale", scale));
    else vector.copy(checkVector("A joint's scale", scale));
    writeVector(this.claimStack().edit(), at, vector);
    this.isWalked = false;
  }

  /** Writes a joint's whole transform in its parent's frame to `out`, exactly as the pose holds it. */
  getLocal(joint: JointLike, out: JointTransform): JointTransform {
    readJoint(this.claimStack().result, this.indexOf(joint), out);
    return out;
  }

  /** Sets a joint's whole transform in its parent's frame. For speed, the values are not checked or normalised. */
  setLocal(joint: JointLike, transform: JointTransform): void {
    writeJoint(this.claimStack().edit(), this.indexOf(joint), transform);
    this.isWalked = false;
  }

  private unpark(): void {
    const { stack } = this.rig;
    stack.holder?.park();
    stack.holder = this;
    stack.edit().set(this.parkedValues!);
    stack.walkHierarchy();
    this.isParked = false;
    this.isWalked = true;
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
