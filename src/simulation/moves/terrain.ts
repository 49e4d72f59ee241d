import { QueryFilterFlags, ShapeType, VectorOps, type Collider, type World } from '@dimforge/rapier3d-compat';
import { Vector3 } from 'three';
import type { Controller } from '../../character/index.js';

/** A loose body that is lighter than this share of the character is clutter, and not ground. */
const LIGHTEST_GROUND = 0.25;

type RawVector = ReturnType<typeof VectorOps.intoRaw>;

// Rapier's own cast makes two of these for each ray, which costs more than a short ray does.
let rawOrigin: RawVector | undefined;
let rawDirection: RawVector | undefined;
const hitNormal = /* @__PURE__ */ new Float32Array(3);

function setRaw(raw: RawVector, { x, y, z }: Vector3): RawVector {
  raw.x = x;
  raw.y = y;
  raw.z = z;
  return raw;
}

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
    const { body, tuning } = this.controller;
    const { broadPhase, narrowPhase, bodies, colliders } = this.physics;
    const from = setRaw((rawOrigin ??= VectorOps.intoRaw(origin)), origin);
    const along = setRaw((rawDirection ??= VectorOps.intoRaw(direction)), direction);
    // prettier-ignore
    const hit = broadPhase.raw.castRayAndGetNormal(
      narrowPhase.raw, bodies.raw, colliders.raw, from, along, reach, true,
      QueryFilterFlags.EXCLUDE_SENSORS, tuning.collisionGroups, undefined, body.handle, this.isSolid,
    );
    if (!hit) return false;
    const distance = hit.time_of_impact();
    const collider = colliders.get(hit.colliderHandle());
    hit.normal(hitNormal);
    hit.free();
    if (distance === 0) return false;
    out.point.copy(this.origin).addScaledVector(this.direction, distance);
    out.normal.fromArray(hitNormal).normalize();
    if (out.normal.dot(this.direction) > 0) out.normal.negate();
    out.collider = collider;
    return true;
  }

  /** Looks for walkable ground from `above` metres over a point to `below` metres under it. */
  ground(point: Vector3, above: number, below: number, out: Spot): boolean {
    const { up, tuning } = this.controller;
    this.origin.copy(point).addScaledVector(up, above);
    if (!this.cast(this.origin, this.direction.copy(up).negate(), above + below, out)) return false;
    return out.normal.dot(up) >= Math.max(Math.cos(tuning.maxSlope) - 0.01, 0.1);
  }

  private readonly isSolid = (handle: number): boolean => {
    const collider = this.physics.getCollider(handle);
    const { ground, tuning } = this.controller;
    if (collider === ground.collider) return true;
    const body = collider.parent();
    if (body?.isKinematic() && collider.shapeType() === ShapeType.Capsule) return false;
    if (body?.isDynamic() && body.mass() < LIGHTEST_GROUND * tuning.mass) return false;
    return tuning.filter?.(collider) ?? true;
  };
}
