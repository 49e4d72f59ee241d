import type { RigidBody } from '@dimforge/rapier3d-compat';
import { Matrix4, Quaternion, Vector3, type Object3D } from 'three';
import type { App, Entity, Pose, Rig } from '../../../core/index.js';
import { saddleJointOf } from './saddle.js';

const ONE = /* @__PURE__ */ new Vector3(1, 1, 1);
const position = /* @__PURE__ */ new Vector3();
const rotation = /* @__PURE__ */ new Quaternion();
const inModel = /* @__PURE__ */ new Matrix4();
const drawnLocal = /* @__PURE__ */ new Matrix4();

function topOf(object: Object3D): Object3D {
  return object.parent ? topOf(object.parent) : object;
}

function ownMatrix(object: Object3D): Matrix4 {
  if (object.matrixAutoUpdate) object.updateMatrix();
  return object.matrix;
}

/**
 * What a rider is fixed to: a base, which is an entity, one of its joints, a body or the world, and a place in that.
 * The tick reads the base from the simulation, and a frame reads it as it is drawn.
 */
export class Carrier {
  entity: Entity | undefined;
  /** A body that no entity follows. */
  ownBody: RigidBody | undefined;
  /** By name. True stands for the joint under a saddle. */
  joint: string | boolean = false;
  /** An object that hangs from the base, and gives `local`. */
  object: Object3D | undefined;
  /** Finds `object` again in another simulation. Null if it never had one. */
  objectName: string | null = null;
  /** From the parent's frame to the base's. */
  readonly local = new Matrix4();
  /** What it was made for could not be loaded. */
  isMissing = false;
  /** The top of the tree that `object` is in. */
  private top: Object3D | undefined;
  private rig: Rig | undefined;
  private index = -1;
  /** Undoes the joint's rest rotation and scale, so that a rider's frame has the axes of the mount. */
  private readonly upright = new Matrix4();

  get body(): RigidBody | undefined {
    return this.ownBody ?? this.entity?.follow?.body ?? this.entity?.controller?.body;
  }

  /** The index of its joint in the entity's present rig, or -1. */
  get jointIndex(): number {
    const { entity, joint } = this;
    const rig = entity?.animator?.clips.rig;
    if (joint === false || !rig) return -1;
    if (rig === this.rig) return this.index;
    const { character } = entity;
    if (joint === true) this.index = saddleJointOf(character!);
    else if ((this.index = joint === '' ? 0 : rig.findJoint(joint)) < 0)
      this.index = rig.findJoint(character?.humanoid?.[joint as 'hips'] ?? joint);
    this.rig = rig;
    if (character && this.index >= 0)
      this.upright.copy(rig.restMatrices[this.index]).setPosition(0, 0, 0).invert();
    return this.index;
  }

  /** Whether its base can no longer be read. */
  isGone({ world }: App): boolean {
    const { entity, body } = this;
    if (this.isMissing || (entity && !world.has(entity)) || (body && !body.isValid())) return true;
    return this.joint !== false && this.jointIndex < 0;
  }

  /** Whether there is nothing left to ride. An object is lost once it is taken out of its scene. */
  isLost(app: App): boolean {
    const { entity, object, top } = this;
    if (this.isGone(app) || entity?.ragdoll?.state === 'fallen') return true;
    if (!object || entity) return false;
    let above: Object3D | null = object;
    while (above && above !== top) above = above.parent;
    this.top = topOf(object);
    return top !== undefined && !above;
  }

  /** Writes the parent's world matrix at the last tick. */
  read(out: Matrix4): Matrix4 {
    const { entity, body } = this;
    if (entity?.controller) {
      rotation.copy(entity.controller.rotation);
      if (entity.attachment) rotation.premultiply(entity.attachment.tilt);
      out.compose(entity.controller.position, rotation, entity.object3d?.scale ?? ONE);
      if (this.jointIndex >= 0) out.multiply(ownMatrix(entity.characterView!.model));
    } else if (body) {
      position.copy(body.translation(position));
      rotation.copy(body.rotation(rotation));
      out.compose(position, rotation.normalize(), ONE);
      if (entity) out.scale(entity.object3d!.scale);
    } else this.readStand(out);
    if (this.jointIndex >= 0) out.multiply(entity!.animator!.readPose(this.readJoint));
    return out.multiply(this.readLocal(this.local));
  }

  /** Writes it as this frame draws it. Returns false if nothing draws it. */
  readDrawn(alpha: number, out: Matrix4): boolean {
    const { entity, jointIndex } = this;
    if (this.ownBody || (entity && !entity.object3d)) return false;
    if (jointIndex >= 0 && entity!.characterView) entity!.characterView.getDrawnMatrix(jointIndex, out);
    else if (jointIndex >= 0) this.readStand(out).multiply(entity!.animator!.readPose(this.readJoint, alpha));
    else if (entity) {
      entity.object3d!.updateWorldMatrix(true, false);
      out.copy(entity.object3d!.matrixWorld);
    } else out.identity();
    out.multiply(this.readLocal(drawnLocal.copy(this.local)));
    return true;
  }

  private readonly readJoint = (pose: Pose): Matrix4 => pose.getMatrix(this.index, inModel);

  /** From the model space of an object of `sim.animate` to the world. Its rig holds where it stood at first. */
  private readStand(out: Matrix4): Matrix4 {
    const { object3d, animator } = this.entity ?? {};
    if (!object3d || !animator) return out.identity();
    const { rig } = animator.clips;
    object3d.updateWorldMatrix(true, false);
    if (rig.isAnimated(0)) return object3d.parent ? out.copy(object3d.parent.matrixWorld) : out.identity();
    return out.copy(rig.restMatrices[0]).invert().premultiply(object3d.matrixWorld);
  }

  /** With an object that is not known here, `out` stays as it was saved. */
  private readLocal(out: Matrix4): Matrix4 {
    const { object } = this;
    if (!object) return this.joint === false || this.objectName !== null ? out : out.copy(this.upright);
    out.identity();
    for (let node: Object3D | null = object; node && !this.isBase(node); node = node.parent)
      out.premultiply(ownMatrix(node));
    return out;
  }

  private isBase(node: Object3D): boolean {
    return !!this.entity && (node === this.entity.object3d || jointAt(this.entity, node) >= 0);
  }
}

/** The joint of an entity that a node is, or -1. */
export function jointAt({ characterView, animator }: Entity, node: Object3D): number {
  return characterView?.jointOf(node) ?? animator?.clips.rig.jointOf(node) ?? -1;
}
