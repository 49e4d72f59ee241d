import type { Vector3 } from 'three';
import type { Surface } from './surface.js';

/** Up to this many, insertion is the fastest sort, and makes no garbage. */
const FEW = 24;

function compare(a: Vector3, b: Vector3): number {
  if (a.x !== b.x) return a.x < b.x ? -1 : 1;
  if (a.y !== b.y) return a.y < b.y ? -1 : 1;
  return a.z === b.z ? 0 : a.z < b.z ? -1 : 1;
}

function comparePlaces(a: Surface, b: Surface): number {
  const order = a.character
    ? compare(a.character.state.position, b.character!.state.position) ||
      a.character.state.serial - b.character!.state.serial
    : compare(a.bounds.min, b.bounds.min) || compare(a.bounds.max, b.bounds.max);
  return order || Math.sign(a.collider.handle - b.collider.handle);
}

/**
 * Sorts the first `count` surfaces, all characters or none, by where they are. The first of two equal contacts
 * wins, and that must not depend on how they were found, nor on handles, which differ from server to client.
 */
export function sortByPlace(surfaces: Surface[], count: number): number {
  if (count > FEW) {
    surfaces.length = count;
    return surfaces.sort(comparePlaces).length;
  }
  for (let sorted = 1; sorted < count; sorted++) {
    const surface = surfaces[sorted];
    let at = sorted;
    for (; at > 0 && comparePlaces(surfaces[at - 1], surface) > 0; at--) surfaces[at] = surfaces[at - 1];
    surfaces[at] = surface;
  }
  return count;
}
