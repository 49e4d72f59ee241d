import type { Collider, ImpulseJoint, RigidBody, World } from '@dimforge/rapier3d-compat';
import { rapierOf } from './rapier-copy.js';

// Rapier looks up only a handle's slot, and so gives whatever has taken the place of one that was removed.
// For such a handle, these give `known`, or else a new wrapper that is not valid.

function exactly<Wrapper extends { handle: number }>(found: Wrapper | null, handle: number): Wrapper | null {
  return found?.handle === handle ? found : null;
}

export function findBody(physics: World, handle: number, known?: RigidBody): RigidBody {
  const found = exactly(physics.getRigidBody(handle), handle) ?? known;
  return found ?? new (rapierOf(physics).RigidBody)(physics.bodies.raw, physics.colliders, handle);
}

export function findCollider(physics: World, handle: number, known?: Collider): Collider {
  return (
    exactly(physics.getCollider(handle), handle) ??
    known ??
    new (rapierOf(physics).Collider)(physics.colliders, handle, null)
  );
}

export function findJoint(physics: World, handle: number): ImpulseJoint {
  const found = exactly(physics.getImpulseJoint(handle), handle);
  return found ?? new (rapierOf(physics).ImpulseJoint)(physics.impulseJoints.raw, physics.bodies, handle);
}
