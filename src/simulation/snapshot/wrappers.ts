import { Collider, ImpulseJoint, RigidBody, type World } from '@dimforge/rapier3d-compat';
import type { Wrappers } from '../../ragdoll/wrappers.js';
import type { Lookup } from './roster.js';

/** Rapier looks up only a handle's slot, and so gives whatever has taken the place of one that was removed. */
function exactly<Wrapper extends { handle: number }>(found: Wrapper | null, handle: number): Wrapper | null {
  return found?.handle === handle ? found : null;
}

/** What was removed from the world before the snapshot is the object that it was, if known, and is not valid. */
export function wrappersOf(physics: World, lookup: Lookup): Wrappers {
  return {
    body: (handle) =>
      exactly(physics.getRigidBody(handle), handle) ??
      lookup.peek<RigidBody>('bodies', handle) ??
      new RigidBody(physics.bodies.raw, physics.colliders, handle),
    collider: (handle) =>
      exactly(physics.getCollider(handle), handle) ??
      lookup.peek<Collider>('colliders', handle) ??
      new Collider(physics.colliders, handle, null),
    joint: (handle) =>
      exactly(physics.getImpulseJoint(handle), handle) ??
      new ImpulseJoint(physics.impulseJoints.raw, physics.bodies, handle),
  };
}
