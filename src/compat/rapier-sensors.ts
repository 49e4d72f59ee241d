import type { Collider, World } from '@dimforge/rapier3d-compat';
import { isRapier19, rapierOf } from './rapier-copy.js';

/**
 * As `collider.setSensor(false)`, for a collider on a body. In Rapier 0.19 that one would go on passing through all
 * that it was already near, so there it is replaced. Returns the solid collider.
 */
export function makeSolid(physics: World, collider: Collider): Collider {
  collider.setSensor(false);
  if (!isRapier19(physics)) return collider;
  const { x, y, z } = collider.translationWrtParent()!;
  const description = new (rapierOf(physics).ColliderDesc)(collider.shape)
    .setTranslation(x, y, z)
    .setRotation(collider.rotationWrtParent()!)
    .setDensity(collider.density())
    .setFriction(collider.friction())
    .setCollisionGroups(collider.collisionGroups());
  const body = collider.parent()!;
  physics.removeCollider(collider, false);
  return physics.createCollider(description, body);
}
