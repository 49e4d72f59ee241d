// To keep up with soft bodies that tear, Rapier's wrapper visits every body and collider after each step and each
// removal. These make the same calls without that, unless there is a soft body.
import type { ColliderSet, RigidBody, World } from '@dimforge/rapier3d-compat';
import { rapierOf } from './rapier-copy.js';

/** Before Rapier 0.21 there are no soft bodies, and so no visits to save. */
const sweepsInVain = (physics: World): boolean => physics.softBodies?.len() === 0;

/** As `physics.step()`. */
export function stepPhysics(physics: World): void {
  if (physics.step !== rapierOf(physics).World.prototype.step || !sweepsInVain(physics))
    return physics.step();
  physics.physicsPipeline.step(
    physics.gravity,
    physics.integrationParameters,
    physics.islands,
    physics.broadPhase,
    physics.narrowPhase,
    physics.bodies,
    physics.colliders,
    physics.softBodies,
    physics.impulseJoints,
    physics.multibodyJoints,
    physics.ccdSolver,
  );
}

/** As `physics.removeRigidBody(body)`. */
export function removeBody(physics: World, body: RigidBody): void {
  const { bodies, islands, colliders, softBodies, impulseJoints, multibodyJoints } = physics;
  // A restore wraps the method, only to turn away bodies that are not valid.
  const { removeRigidBody: own } = physics as { removeRigidBody: object & { unguarded?: object } };
  if (
    (own.unguarded ?? own) !== rapierOf(physics).World.prototype.removeRigidBody ||
    !sweepsInVain(physics)
  ) {
    return physics.removeRigidBody(body);
  }
  const withoutSweep: Partial<ColliderSet> = {
    raw: colliders.raw,
    unmap: (handle) => colliders.unmap(handle),
    unmapRemovedColliders: () => {},
  };
  bodies.remove(
    body.handle,
    islands,
    withoutSweep as ColliderSet,
    softBodies,
    impulseJoints,
    multibodyJoints,
  );
}
