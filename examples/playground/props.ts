import type { ColliderDesc, RigidBody, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import type { Object3D } from 'three';
import type { Game } from './game.js';

/** A Rapier body, and an object that is drawn where it is. */
export function addProp(
  { sim }: Game,
  object: Object3D,
  body: RigidBodyDesc,
  ...shapes: ColliderDesc[]
): RigidBody {
  const made = sim.physics.createRigidBody(body);
  for (const shape of shapes) sim.physics.createCollider(shape, made);
  sim.follow(object, made);
  return made;
}
