import { QueryFilterFlags, Ray, type Collider } from '@dimforge/rapier3d-compat';
import { Vector3, type Vector3Like } from 'three';
import { checkNumber, checkVector } from '../common/checks.js';
import { checkOptionNames } from '../common/unknown-name.js';
import type { Entity } from './components.js';
import type { Context } from './context.js';

/** The options of `sim.raycast`. */
export interface RaycastOptions {
  /** In metres. Default 1000. */
  maxDistance?: number;
  /** A character that the ray passes through, such as the one that shoots. */
  ignore?: Entity;
}

/** What a ray met. */
export interface RaycastHit<E extends Entity = Entity> {
  /** The collider that was met. */
  collider: Collider;
  /** In world space. */
  point: Vector3;
  /** Of the surface, in world space. */
  normal: Vector3;
  /** From the origin, in metres. */
  distance: number;
  /** The character that was struck, if it was one. */
  entity: E | undefined;
}

/** A ray of `sim.raycast`, as a plug-in's raycaster gets it. */
export interface RayQuery {
  /** For Rapier's casts. Its direction has length 1. */
  readonly ray: Ray;
  /** The character that the ray passes through, if any. */
  readonly ignore: Entity | undefined;
  /** How far it goes, in metres. Each hit shortens it. */
  readonly maxDistance: number;
  /** Leaves a collider out of the search of Rapier's world that follows. */
  skip(collider: Collider): void;
  /** Reports a hit within `maxDistance`. `details` become members of the result. */
  hit(collider: Collider, distance: number, normal: Vector3Like, details?: Partial<RaycastHit>): void;
}

export function raycast(
  { queries, physics, raycasters }: Context,
  origin: Vector3Like,
  direction: Vector3Like,
  options: RaycastOptions = {},
): RaycastHit | undefined {
  checkOptionNames('raycast()', options, ['maxDistance', 'ignore']);
  const maxDistance = checkNumber('The option "maxDistance"', options.maxDistance ?? 1000, 0);
  const from = new Vector3().copy(checkVector("The ray's origin", origin));
  const along = new Vector3().copy(checkVector("The ray's direction", direction)).normalize();
  if (along.lengthSq() === 0) throw new RangeError("The ray's direction is (0, 0, 0). Give it a length.");
  const ray = new Ray(from, along);
  const skipped = new Set([options.ignore?.controller?.collider]);
  let nearest: RaycastHit | undefined;
  const query = {
    ray,
    ignore: options.ignore,
    maxDistance,
    skip: (collider: Collider): void => void skipped.add(collider),
    hit(collider: Collider, distance: number, normal: Vector3Like, details?: Partial<RaycastHit>): void {
      const point = from.clone().addScaledVector(along, (query.maxDistance = distance));
      const found = { collider, point, normal: new Vector3().copy(normal), distance, entity: undefined };
      nearest = { ...found, ...details } as RaycastHit;
    },
  };
  for (const { listener } of raycasters.entries) listener?.(query);

  const counts = (collider: Collider): boolean => !skipped.has(collider) && collider.isEnabled();
  // prettier-ignore
  const hit = physics.castRayAndGetNormal(
    ray, query.maxDistance, true, QueryFilterFlags.EXCLUDE_SENSORS, undefined, undefined, undefined, counts,
  );
  if (!hit) return nearest;
  const entity = queries.controlled.entities.find(({ controller }) => controller.collider === hit.collider);
  query.hit(hit.collider, hit.timeOfImpact, hit.normal, { entity });
  return nearest;
}
