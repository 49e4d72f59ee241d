import { Vector3 } from 'three';
import type { RayQuery } from '../../core/index.js';
import type { Ragdoll } from './ragdoll.js';

const offset = /* @__PURE__ */ new Vector3();

/** Limbs are asked one by one, since Rapier's tree lacks those that were made or moved after its step. */
export function castAtLimbs({ entity, limbs, state, reach }: Ragdoll, query: RayQuery): void {
  if (!limbs[0].collider?.isValid()) return;
  const { ray } = query;
  query.skip(entity.controller.collider);
  const miss = offset.subVectors(limbs[0].current.position, ray.origin).cross(ray.dir).length();
  for (const limb of limbs) {
    const collider = limb.collider!;
    if (state === 'fallen') query.skip(collider);
    if (entity === query.ignore || miss > reach) continue;
    const hit = collider.isValid() && collider.castRayAndGetNormal(ray, query.maxDistance, true);
    if (hit) query.hit(collider, hit.timeOfImpact, hit.normal, { entity, limb });
  }
}
