import { Vector3, type Vector3Like } from 'three';
import type { Saved } from '../../common/saved.js';

export function saveVector({ x, y, z }: Vector3Like): number[] {
  return [x, y, z];
}

function isSameVector(vector: Vector3Like, saved: Saved): boolean {
  return saveVector(vector).every((value, axis) => Object.is(value, (saved as number[])[axis]));
}

/**
 * For a vector of the user's that ticks read, such as gravity or a warp's target. It stays their object, so that
 * they can go on moving it. Only if it is known to be the very one that was saved is it written to.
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
