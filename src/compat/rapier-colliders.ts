import {
  QueryFilterFlags,
  type Shape,
  type Collider,
  type RigidBody,
  type World,
} from '@dimforge/rapier3d-compat';
import type { Vector3, Vector3Like } from 'three';
import { rapierOf, scratchVectors, type RawVector } from './rapier-copy.js';

/** As `collider.parent()`, which in a restored world gives the first body for a collider that has none. */
export function parentOf(physics: World, collider: Collider): RigidBody | null {
  const parent = physics.colliders.raw.coParent(collider.handle);
  return parent === undefined ? null : physics.getRigidBody(parent);
}

/** Whether a collider is still in the world. Finding it in the slot where it last was spares a look at its handle. */
export function isCapsuleInWorld(
  physics: World,
  owner: { collider: Collider; colliderSlot: number },
): boolean {
  const { collider } = owner;
  const listed = (physics.colliders as unknown as { map?: { data?: unknown[] } }).map?.data;
  if (listed?.[owner.colliderSlot] === collider) return true;
  owner.colliderSlot = new Int32Array(Float64Array.of(collider.handle).buffer)[0];
  return physics.getCollider(collider.handle) === collider;
}

/** As `collider.shape`, which is a cached copy that calls such as `setRadius` leave stale. */
export function readShape(physics: World, collider: Collider): Shape {
  const shape = rapierOf(physics).Shape.fromRaw(physics.colliders.raw, collider.handle);
  // Rapier 0.19 does not tell a round cone's size.
  return 'radius' in shape && !shape.radius ? collider.shape : shape;
}

const vectorsOf = /* @__PURE__ */ scratchVectors();
const hitNormal = /* @__PURE__ */ new Float32Array(3);

function setRaw(raw: RawVector, { x, y, z }: Vector3Like): RawVector {
  raw.x = x;
  raw.y = y;
  raw.z = z;
  return raw;
}

/** As `physics.castRayAndGetNormal` for what is no sensor, with less garbage. Returns the distance, or -1. */
export function castRay(
  physics: World,
  origin: Vector3Like,
  direction: Vector3Like,
  reach: number,
  groups: number,
  ignored: RigidBody,
  accepts: (handle: number) => boolean,
  out: { normal: Vector3; collider: Collider | null },
): number {
  const { broadPhase, narrowPhase, bodies, colliders } = physics;
  const vectors = vectorsOf(physics);
  const from = setRaw(vectors[0], origin);
  const along = setRaw(vectors[1], direction);
  // prettier-ignore
  const hit = broadPhase.raw.castRayAndGetNormal(
    narrowPhase.raw, bodies.raw, colliders.raw, from, along, reach, true,
    QueryFilterFlags.EXCLUDE_SENSORS, groups, undefined, ignored.handle, accepts,
  );
  if (!hit) return -1;
  const distance = hit.time_of_impact();
  out.collider = colliders.get(hit.colliderHandle());
  // Rapier 0.19 returns the normal, and later ones fill the array.
  const normal = hit.normal(hitNormal) as RawVector | void;
  if (normal) out.normal.copy(normal);
  else out.normal.fromArray(hitNormal);
  normal?.free();
  hit.free();
  return distance;
}
