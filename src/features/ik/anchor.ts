import type { Collider, World } from '@dimforge/rapier3d-compat';
import { Quaternion, Vector3 } from 'three';
import { loadFields, saveFields, type SavedFields } from '../../core/index.js';

const SAVED = {
  position: 'position',
  rotation: 'rotation',
  previousPosition: 'previousPosition',
  previousRotation: 'previousRotation',
};

const vector = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();

/** A collider's frame at the last two ticks, or with no collider, the world's. */
export class Anchor {
  collider: Collider | null = null;
  private readonly position = new Vector3();
  private readonly rotation = new Quaternion();
  private readonly previousPosition = new Vector3();
  private readonly previousRotation = new Quaternion();

  constructor(private readonly physics: World) {}

  /** A removed collider must not be touched, or Rapier panics. */
  get isLost(): boolean {
    return this.collider !== null && this.physics.getCollider(this.collider.handle) !== this.collider;
  }

  /** `dt` is the length of a tick. */
  attach(collider: Collider | null, dt: number): void {
    if (collider === this.collider) return;
    this.collider = collider;
    this.position.set(0, 0, 0);
    this.rotation.identity();
    this.read();
    this.previousPosition.copy(this.position);
    this.previousRotation.copy(this.rotation);
    const body = collider?.parent();
    if (!body || body.isFixed()) return;
    // Nobody watched it on the tick before, but its velocity tells where it was.
    this.previousPosition.addScaledVector(vector.copy(body.velocityAtPoint(this.position)), -dt);
    const spin = vector.copy(body.angvel()).length();
    this.previousRotation.premultiply(turn.setFromAxisAngle(vector.normalize(), -spin * dt));
  }

  /** The collider is left out. */
  save(): SavedFields {
    return saveFields(this, SAVED);
  }

  load(saved: SavedFields): void {
    loadFields(this, SAVED, saved);
  }

  /** Call once after each tick. */
  track(): void {
    this.previousPosition.copy(this.position);
    this.previousRotation.copy(this.rotation);
    this.read();
  }

  /** At `alpha`: 0 is the tick before last, 1 is the last, and 2 is a guess at the next. */
  rotationAt(alpha: number, out: Quaternion): Quaternion {
    if (alpha <= 1) return out.slerpQuaternions(this.previousRotation, this.rotation, alpha);
    return out.copy(this.previousRotation).invert().premultiply(this.rotation).multiply(this.rotation);
  }

  toWorld(point: Vector3, alpha: number): Vector3 {
    point.applyQuaternion(this.rotationAt(alpha, turn));
    return point.add(vector.lerpVectors(this.previousPosition, this.position, alpha));
  }

  toLocal(point: Vector3, alpha: number): Vector3 {
    point.sub(vector.lerpVectors(this.previousPosition, this.position, alpha));
    return point.applyQuaternion(this.rotationAt(alpha, turn).invert());
  }

  private read(): void {
    if (!this.collider || this.isLost) return;
    this.position.copy(this.collider.translation(this.position));
    this.rotation.copy(this.collider.rotation(this.rotation));
    this.rotation.normalize();
  }
}
