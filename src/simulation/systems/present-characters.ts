import { Quaternion, Vector3 } from 'three';
import { placeObject } from '../place-object.js';
import type { Context } from '../schedule.js';

const position = new Vector3();
const rotation = new Quaternion();

/** Places each character's linked object between its last two ticks. */
export function presentCharacters({ queries, alpha }: Context): void {
  for (const { controller, object3d } of queries.linked.entities) {
    controller.interpolate(alpha, position, rotation);
    placeObject(object3d, position, rotation);
  }
}
