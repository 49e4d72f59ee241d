import type { Collider, ImpulseJoint, RigidBody } from '@dimforge/rapier3d-compat';

/** Gives Rapier's object for a saved handle. One that was not in the world when it was saved is not valid. */
export interface Wrappers {
  body(handle: number): RigidBody;
  collider(handle: number): Collider;
  joint(handle: number): ImpulseJoint;
}
