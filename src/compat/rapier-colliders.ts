import {
  QueryFilterFlags,
  Shape,
  VectorOps,
  type Collider,
  type RigidBody,
  type World,
} from '@dimforge/rapier3d-compat';
import type { Vector3, Vector3Like } from 'three';

type RawVector = ReturnType<typeof VectorOps.intoRaw>;

/** As `collider.parent()`, which in a restored world gives the first body for a collider that has none. */
export function parentOf(physics: World, collider: Collider): RigidBody | null {
  const parent = physics.colliders.raw.coParent(collider.handle);
  return parent === undefined ? null : physics.getRigidBody(parent);
}

/** As `collider.shape`, which is a cached copy that calls such as `setRadius` leave stale. */
export function readShape(physics: World, collider: Collider): Shape {
  return Shape.fromRaw(physics.colliders.raw, collider.handle);
}

// Rapier's own cast makes two of these for each ray, which costs more than a short ray does.
let rawOrigin: RawVector | undefined;
let rawDirection: RawVector | undefined;
const hitNormal = /* @__PURE__ */ new Float32Array(3);

function setRaw(raw: RawVector, { x, y, z }: Vector3Like): RawVector {
  raw.x = x;
  raw.y = y;
  raw.z = z;
  return raw;
}

/** As `physics.castRayAndGetNormal` for what is no sensor, with less garbage. Returns the distance, or -1. */
export function castRay(
  { broadPhase, narrowPhase, bodies, colliders }: World,
  origin: Vector3Like,
  direction: Vector3Like,
  reach: number,
  groups: number,
  ignored: RigidBody,
  accepts: (handle: number) => boolean,
  out: { normal: Vector3; collider: Collider | null },
): number {
  const from = setRaw((rawOrigin ??= VectorOps.intoRaw(origin)), origin);
  const along = setRaw((rawDirection ??= VectorOps.intoRaw(direction)), direction);
  // prettier-ignore
  const hit = broadPhase.raw.castRayAndGetNormal(
    narrowPhase.raw, bodies.raw, colliders.raw, from, along, reach, true,
    QueryFilterFlags.EXCLUDE_SENSORS, groups, undefined, ignored.handle, accepts,
  );
  if (!hit) return -1;
  const distance = hit.time_of_impact();
  out.collider = colliders.get(hit.colliderHandle());
  hit.normal(hitNormal);
  hit.free();
  out.normal.fromArray(hitNormal);
  return distance;
}
