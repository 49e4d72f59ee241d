import { Quaternion, Vector3 } from 'three';
import { placeObject } from '../place-object.js';
import type { Context } from '../context.js';

const position = new Vector3();
const rotation = new Quaternion();

/** Places each character's linked object between its last two ticks. */
export function presentCharacters({ queries, presenter, prefetch }: Context): void {
  const { entities } = queries.linked;
  for (let index = 0; index < entities.length; index++) {
    prefetch?.places(entities, index);
    const { controller, object3d } = entities[index];
    controller.interpolate(presenter.frame.alpha, position, rotation);
    placeObject(object3d, position, rotation);
  }
}
