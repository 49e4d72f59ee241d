import type { World } from '@dimforge/rapier3d-compat';
import { checkMembers } from './check-members.js';
import { claimWorld } from './rapier-copy.js';

const check = (owner: object | undefined, ...names: string[]): void => checkMembers('Rapier', owner, names);

/** Throws unless the world's copy of Rapier is known, and has the raw bindings that characters use. */
export function checkQueries(physics: World): void {
  claimWorld(physics);
  check(physics.broadPhase.raw, 'collidersWithAabbIntersectingAabb', 'castRayAndGetNormal');
  check(physics.colliders.raw, 'coParent');
  check(physics.colliders, 'unmap');
}

/** Throws unless the raw bindings that ball joints use are there. */
export function checkJoints(physics: World): void {
  check(physics.impulseJoints.raw, 'jointSetLimits', 'jointConfigureMotor', 'jointConfigureMotorModel');
}

/** Throws unless the wrappers are built as a restore expects. */
export function checkWrappers(physics: World): void {
  check(physics.serializationPipeline.raw, 'deserializeAll');
  check(physics.colliders.raw, 'coSetShape');
  for (const set of [physics.bodies, physics.colliders, physics.impulseJoints])
    check((set as unknown as { map?: object }).map, 'data', 'getAll', 'set', 'delete');
}

/** Throws unless a collider that Rapier has just restored has the members that are then rewritten. */
export function checkCollider(collider: object): void {
  check(collider, 'colliderSet', '_parent', '_shape');
}
