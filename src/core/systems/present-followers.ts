import { Quaternion, Vector3 } from 'three';
import { placeObject } from '../place-object.js';
import type { Context } from '../context.js';

const position = new Vector3();
const rotation = new Quaternion();

/** Places each prop's object between its body's last two ticks. */
export function presentFollowers({ queries, presenter }: Context): void {
  const { entities } = queries.followers;
  const { alpha } = presenter.frame;
  for (let index = 0; index < entities.length; index++) {
    const { follow, object3d } = entities[index];
    position.lerpVectors(follow.previousPosition, follow.position, alpha);
    rotation.slerpQuaternions(follow.previousRotation, follow.rotation, alpha);
    placeObject(object3d, position, rotation);
  }
}
