import { ShapeType, type Collider, type World } from '@dimforge/rapier3d-compat';
import { Vector3 } from 'three';
import { castRay, parentOf } from '../../compat/rapier-colliders.js';
import type { Controller } from '../../core/index.js';

/** A loose body that is lighter than this share of the character is clutter, and not ground. */
const LIGHTEST_GROUND = 0.25;

const hit = { normal: /* @__PURE__ */ new Vector3(), collider: null as Collider | null };

/** A character with a long body is a compound, which is in no solver group. */
const isCharacter = (collider: Collider): boolean =>
  collider.shapeType() === ShapeType.Capsule || collider.solverGroups() === 0;

/** A place on a surface. */
export class Spot {
  readonly point = new Vector3();
  readonly normal = new Vector3(0, 1, 0);
  collider: Collider | null = null;

  copy({ point, normal, collider }: Spot): this {
    this.point.copy(point);
    this.normal.copy(normal);
    this.collider = collider;
    return this;
  }

  /** How far `point` is above this surface's plane, along `up`. */
  heightOf(point: Vector3, up: Vector3): number {
    return (point.dot(this.normal) - this.point.dot(this.normal)) / this.normal.dot(up);
  }
}

/** Casts rays at what a character can stand on or climb: whatever blocks it, but for characters and clutter. */
export class Terrain {
  private readonly origin = new Vector3();
  private readonly direction = new Vector3();

  constructor(
    private readonly physics: World,
    readonly controller: Controller,
  ) {}

  /** Fills `out` and returns true if the ray meets a surface from outside. */
  cast(origin: Vector3, direction: Vector3, reach: number, out: Spot): boolean {
    this.origin.copy(origin);
    this.direction.copy(direction);
    const { body, settings } = this.controller;
    const distance = castRay(
      this.physics,
      origin,
      direction,
      reach,
      settings.collisionGroups,
      body,
      this.isSolid,
      hit,
    );
    if (distance <= 0) return false;
    out.point.copy(this.origin).addScaledVector(this.direction, distance);
    out.normal.copy(hit.normal).normalize();
    if (out.normal.dot(this.direction) > 0) out.normal.negate();
    out.collider = hit.collider;
    hit.collider = null;
    return true;
  }

  /** Looks for walkable ground from `above` metres over a point to `below` metres under it. */
  ground(point: Vector3, above: number, below: number, out: Spot): boolean {
    const { up, settings } = this.controller;
    this.origin.copy(point).addScaledVector(up, above);
    if (!this.cast(this.origin, this.direction.copy(up).negate(), above + below, out)) return false;
    return out.normal.dot(up) >= Math.max(Math.cos(settings.maxSlope) - 0.01, 0.1);
  }

  private readonly isSolid = (handle: number): boolean => {
    const collider = this.physics.getCollider(handle);
    const { ground, settings } = this.controller;
    if (collider === ground.collider) return true;
    const body = parentOf(this.physics, collider);
    if (this.controller.ignores(body)) return false;
    if (body?.isKinematic() && isCharacter(collider)) return false;
    if (body?.isDynamic() && body.mass() < LIGHTEST_GROUND * settings.mass) return false;
    return settings.filter?.(collider) ?? true;
  };
}
