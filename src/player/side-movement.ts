import { Vector3 } from 'three';
import type { Capsule, Entity, Simulation } from '../index.js';
import { createPlaneLock } from './plane-lock.js';

/** The cosine of the angle within which it faces along the plane. */
const ALIGNED = 0.9999;

const right = /* @__PURE__ */ new Vector3();
const forward = /* @__PURE__ */ new Vector3();

function unlock(entity: Entity | undefined): void {
  if (entity?.planeLock?.isOfView) entity.planeLock.remove();
}

/** Moves a character left and right, in the plane that faces the camera. */
export class SideMovement {
  private readonly face = new Vector3();
  /** The way that was last pushed, 1 for right, until the character has turned to it. */
  private turningTo = 0;
  /** What it rides and steers, which keeps to a plane too. */
  private mount: (Entity & Capsule) | undefined;

  constructor(
    private readonly sim: Simulation,
    private readonly entity: Entity & Capsule,
  ) {}

  /** `heading` is the way that the camera looks, and `push` is from −1 to 1. */
  steer(heading: Vector3, push: number): void {
    const { entity, face } = this;
    const { control, controller } = entity;
    const mount = entity.attachment?.mount;
    if (mount !== this.mount) unlock(this.mount);
    this.mount = mount;
    this.lock(entity, heading);
    if (mount) this.lock(mount, heading);
    right.crossVectors(heading, controller.up);
    control.move.copy(right).multiplyScalar(push);

    const along = forward.set(0, 0, 1).applyQuaternion(controller.rotation).dot(right);
    const isFree = controller.mover === 'default';
    if (push !== 0) this.turningTo = Math.sign(push);
    if (along * this.turningTo > ALIGNED || !isFree) this.turningTo = 0;
    // A tap would leave it half turned, facing out of the plane.
    const finishesTurn = push === 0 && isFree && (this.turningTo !== 0 || Math.abs(along) < ALIGNED);
    const side = control.face ? right.dot(control.face) : this.turningTo || along;
    if (control.face || finishesTurn) control.face = face.copy(right).multiplyScalar(Math.sign(side) || 1);
  }

  /** Frees the character from the plane. */
  release(): void {
    unlock(this.entity);
    unlock(this.mount);
    this.mount = undefined;
    this.turningTo = 0;
  }

  /** A lock that the game has made is left as it is. */
  private lock(entity: Entity & Capsule, normal: Vector3): void {
    const { planeLock } = entity;
    if (!planeLock || (planeLock.isOfView && planeLock.normal.distanceToSquared(normal) > 1e-12))
      createPlaneLock(this.sim, entity, normal, true);
  }
}
