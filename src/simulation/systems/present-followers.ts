import { Quaternion, Vector3 } from 'three';
import { placeObject } from '../place-object.js';
import type { Context } from '../schedule.js';

const position = new Vector3();
const rotation = new Quaternion();

/** Places each prop's object between its body's last two ticks. */
export function presentFollowers({ queries, alpha }: Context): void {
  for (const { follow, object3d } of queries.followers.entities) {
    position.lerpVectors(follow.previousPosition, follow.position, alpha);
    rotation.slerpQuaternions(follow.previousRotation, follow.rotation, alpha);
    placeObject(object3d, position, rotation);
  }
}
