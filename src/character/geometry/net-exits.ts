import { Vector3 } from 'three';
import type { PieceList } from './piece-list.js';
import { Cast } from './piece.js';
import { TrianglePiece } from './triangle-piece.js';

/** Moves the ray off the round numbers at which triangles meet, where one crossing would count twice. */
const NUDGE = new Vector3(1.37e-4, 0.71e-4, -0.53e-4);

const cast = new Cast();

/** How many more triangles a ray leaves through the back than it enters through the front. Above 0 is inside. */
export function netExits(
  { items, count }: PieceList,
  origin: Vector3,
  direction: Vector3,
  reach: number,
): number {
  let exits = 0;
  cast.origin.addVectors(origin, NUDGE);
  cast.direction.copy(direction);
  for (let index = 0; index < count; index++) {
    const piece = items[index];
    cast.reach = reach;
    if (piece instanceof TrianglePiece && piece.raycastCore(cast)) {
      exits += Math.sign(piece.face.dot(direction));
    }
  }
  return exits;
}
