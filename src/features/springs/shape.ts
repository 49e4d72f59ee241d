import { Matrix3, Vector3, type Matrix4 } from 'three';
import type { SpringCollider } from './definition.js';

const normalMatrix = /* @__PURE__ */ new Matrix3();
const away = /* @__PURE__ */ new Vector3();

/** A collider where one character has it, in world space. */
export class Shape {
  /** Of the model, which reaches are multiplied by. */
  scale = 1;
  private readonly start = new Vector3();
  /** From a capsule's start to its end, or a plane's normal. */
  private readonly span = new Vector3();

  constructor(private readonly collider: SpringCollider) {}

  place(world: Matrix4): void {
    const { offset, tail, normal } = this.collider;
    this.start.copy(offset).applyMatrix4(world);
    if (tail) this.span.copy(tail).applyMatrix4(world).sub(this.start);
    if (normal) this.span.copy(normal).applyNormalMatrix(normalMatrix.getNormalMatrix(world));
  }

  /** Moves a point to the nearest place where it may be, and returns whether it had to. */
  push(point: Vector3, contact: { readonly reach: number }): boolean {
    const { collider, span } = this;
    const reach = contact.reach * this.scale;
    const along = away.subVectors(point, this.start).dot(span);
    if (collider.normal) {
      if (along < reach) point.addScaledVector(span, reach - along);
      return along < reach;
    }
    if (along > 0) away.addScaledVector(span, -Math.min(along / span.lengthSq(), 1));
    const distance = away.length();
    if (distance === 0 || (collider.inside ? distance <= reach : distance >= reach)) return false;
    point.addScaledVector(away, reach / distance - 1);
    return true;
  }
}
