import type { Entity } from '../components.js';
import type { Context } from '../schedule.js';

/** The queries whose order decides the order of events, and of changes to Rapier. Users' systems share them. */
const ORDERED = ['controlled', 'characters', 'animated', 'driven', 'followers', 'ragdolls'] as const;

/** miniplex has no way to reorder a query, and removing entities to add them again would tell every listener. */
interface Bucket {
  entities: Entity[];
  entityPositions: Map<Entity, number>;
  _version: number;
}

/** Sorts the entities that have a rank, in the places that they take up. The others stay where they are. */
function reorder(query: object, rankOf: (entity: Entity) => number | undefined): void {
  const bucket = query as Bucket;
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

export function saveOrders({ queries, ids }: Context): Record<string, number[]> {
  const idsIn = (entities: Entity[]): number[] => entities.flatMap((entity) => ids.of(entity) ?? []);
  return Object.fromEntries(ORDERED.map((name) => [name, idsIn(queries[name].entities)]));
}

export function loadOrders({ queries, ids }: Context, saved: Record<string, number[]>): void {
  for (const name of ORDERED) {
    const ranks = new Map(saved[name].map((id, rank) => [ids.entity(id), rank]));
    reorder(queries[name], (entity) => ranks.get(entity));
  }
}
