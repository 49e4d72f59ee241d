import type { World } from 'miniplex';
import { checkMembers } from './check-members.js';

// miniplex has no way to reorder a query, and removing entities to add them again would tell every listener.

export interface Bucket<E> {
  readonly entities: E[];
}

interface Internals<E> extends Bucket<E> {
  entityPositions: Map<E, number>;
  _version: number;
}

/** The world, and every query that is in use. */
export function bucketsOf<E extends object>(world: World<E>): Bucket<E>[] {
  checkMembers('miniplex', world, ['queries', 'entityPositions', '_version']);
  const { queries } = world as unknown as { queries: Set<Bucket<E> & { isConnected: boolean }> };
  return [world, ...[...queries].filter(({ isConnected }) => isConnected)];
}

/** Sorts the entities that have a rank, in the places that they take up. The others stay where they are. */
export function reorder<E>(given: Bucket<E>, rankOf: (entity: E) => number | undefined): void {
  const bucket = given as Internals<E>;
  const ranked = bucket.entities.filter((entity) => rankOf(entity) !== undefined);
  const places = ranked.map((entity) => bucket.entityPositions.get(entity)!);
  ranked.sort((a, b) => rankOf(a)! - rankOf(b)!);
  ranked.forEach((entity, index) => {
    if (bucket.entities[places[index]] === entity) return;
    bucket.entities[places[index]] = entity;
    bucket.entityPositions.set(entity, places[index]);
    bucket._version++;
  });
}
