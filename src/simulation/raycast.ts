import { QueryFilterFlags, Ray, type Collider } from '@dimforge/rapier3d-compat';
import { Vector3, type Vector3Like } from 'three';
import { checkNumber, checkVector } from '../common/checks.js';
import { checkOptionNames } from '../common/unknown-name.js';
import type { Limb } from '../ragdoll/limb.js';
import type { Entity } from './components.js';
import type { Context } from './schedule.js';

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
  /** Which part of it, if it has hit boxes or is down. */
  limb: Limb | undefined;
}

export function raycast(
  { queries, controllers }: Context,
  origin: Vector3Like,
  direction: Vector3Like,
  options: RaycastOptions = {},
): RaycastHit | undefined {
  checkOptionNames('raycast()', options, ['maxDistance', 'ignore']);
  let reach = checkNumber('The option "maxDistance"', options.maxDistance ?? 1000, 0);
  const from = new Vector3().copy(checkVector("The ray's origin", origin));
  const along = new Vector3().copy(checkVector("The ray's direction", direction)).normalize();
  if (along.lengthSq() === 0) throw new RangeError("The ray's direction is (0, 0, 0). Give it a length.");
  const ray = new Ray(from, along);
  const skipped = new Set([options.ignore?.controller?.collider]);
  let nearest: RaycastHit | undefined;
  const take = (
    collider: Collider,
    hit: { timeOfImpact: number; normal: Vector3Like },
    entity?: Entity,
    limb?: Limb,
  ): void => {
    const distance = (reach = hit.timeOfImpact);
    const point = from.clone().addScaledVector(along, distance);
    nearest = { collider, point, normal: new Vector3().copy(hit.normal), distance, entity, limb };
  };

  // Limbs are asked one by one, since Rapier's tree lacks those that were made or moved after its step.
  const offset = new Vector3();
  for (const entity of queries.ragdolls.entities) {
    const { ragdoll, controller } = entity;
    if (!ragdoll.limbs[0].collider?.isValid()) continue;
    skipped.add(controller.collider);
    const miss = offset.subVectors(ragdoll.limbs[0].current.position, from).cross(along).length();
    for (const limb of ragdoll.limbs) {
      const collider = limb.collider!;
      if (ragdoll.state === 'fallen') skipped.add(collider);
      if (entity === options.ignore || miss > ragdoll.reach) continue;
      const hit = collider.isValid() && collider.castRayAndGetNormal(ray, reach, true);
      if (hit) take(collider, hit, entity, limb);
    }
  }
  const flags = QueryFilterFlags.EXCLUDE_SENSORS;
  const counts = (collider: Collider): boolean => !skipped.has(collider) && collider.isEnabled();
  const hit = controllers.physics.castRayAndGetNormal(
    ray,
    reach,
    true,
    flags,
    undefined,
    undefined,
    undefined,
    counts,
  );
  if (hit)
    take(
      hit.collider,
      hit,
      queries.controlled.entities.find(({ controller }) => controller.collider === hit.collider),
    );
  return nearest;
}
