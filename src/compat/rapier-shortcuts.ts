// To keep up with soft bodies that tear, Rapier's wrapper visits every body and collider after each step and each
// removal. These make the same calls without that, unless there is a soft body.
import { World, type ColliderSet, type RigidBody } from '@dimforge/rapier3d-compat';

/** As `physics.step()`. */
export function stepPhysics(physics: World): void {
  if (physics.step !== World.prototype.step || physics.softBodies.len() > 0) return physics.step();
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
  if ((own.unguarded ?? own) !== World.prototype.removeRigidBody || softBodies.len() > 0) {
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
