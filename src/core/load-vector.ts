import { Vector3, type Vector3Like } from 'three';
import { saveVector, type Saved } from '../common/saved.js';

function isSameVector(vector: Vector3Like, saved: Saved): boolean {
  return saveVector(vector).every((value, axis) => Object.is(value, (saved as number[])[axis]));
}

/**
 * Loads a vector of the user's that ticks read, such as a target. It stays their object, so that they can go on
 * moving it, if it has the saved value or `isOwn` lets it be written to. Otherwise the result is a new vector.
 */
export function loadVector(
  theirs: Vector3Like | null | undefined,
  saved: Saved,
  isOwn: boolean,
): Vector3Like {
  if (theirs && isSameVector(theirs, saved)) return theirs;
  const [x, y, z] = saved as number[];
  return theirs && isOwn && !Object.isFrozen(theirs)
    ? Object.assign(theirs, { x, y, z })
    : new Vector3(x, y, z);
}
