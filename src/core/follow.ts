import type { RigidBody } from '@dimforge/rapier3d-compat';
import { Quaternion, Vector3, type Object3D } from 'three';
import { describe } from '../common/checks.js';
import { loadFields, saveFields, type SavedFields } from '../common/saved.js';
import type { Entity, Follow } from './components.js';
import { placeObject } from './place-object.js';

/** The components of a prop whose object follows a body. */
export type Follower = Required<Pick<Entity, 'object3d' | 'follow'>>;

const SAVED = {
  position: 'position',
  rotation: 'rotation',
  previousPosition: 'previousPosition',
  previousRotation: 'previousRotation',
};

/** @internal */
export function readBody({ body, position, rotation }: Follow): void {
  position.copy(body.translation(position));
  rotation.copy(body.rotation(rotation));
}

/** @internal */
export function saveFollow(follow: Follow): SavedFields {
  return { ...saveFields(follow, SAVED), body: follow.body.handle };
}

/** @internal It loads into `known`, if there is one. */
export function loadFollow(saved: SavedFields, body: RigidBody, known: Follow | undefined): Follow {
  const poses = known ?? {
    position: new Vector3(),
    rotation: new Quaternion(),
    previousPosition: new Vector3(),
    previousRotation: new Quaternion(),
  };
  loadFields(poses, SAVED, saved);
  return Object.assign(poses, { body });
}

/** The components of a prop whose object follows a body. The object moves to the body at once. */
export function createFollower(object3d: Object3D, body: RigidBody): Follower {
  if (!object3d?.isObject3D) {
    throw new TypeError(`follow() got ${describe(object3d)} to move. Give an Object3D, and then its body.`);
  }
  if (typeof body?.linvel !== 'function' || !body.isValid()) {
    throw new TypeError(`follow() got ${describe(body)} to follow. Give a RigidBody that is in the world.`);
  }
  const position = new Vector3().copy(body.translation());
  const { x, y, z, w } = body.rotation();
  const rotation = new Quaternion(x, y, z, w);
  placeObject(object3d, position.clone(), rotation.clone());
  return {
    object3d,
    follow: {
      body,
      position,
      rotation,
      previousPosition: position.clone(),
      previousRotation: rotation.clone(),
    },
  };
}
