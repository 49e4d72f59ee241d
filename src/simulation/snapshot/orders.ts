import type { Entity } from '../components.js';
import type { Context } from '../schedule.js';
import type { Lookup, Page } from './roster.js';

/** The queries whose order decides the order of events, and of changes to Rapier. Users' systems share them. */
const ORDERED = ['controlled', 'characters', 'animated', 'driven', 'followers', 'ragdolls'] as const;

/** miniplex has no way to reorder a query, and removing entities to add them again would tell every listener. */
interface Bucket {
  entities: Entity[];
  entityPositions: Map<Entity, number>;
  _version: number;
}

/** Sorts the entities that have a rank, in the places that they take up. The others stay where they are. */
function reorder(bucket: Bucket, rankOf: (entity: Entity) => number | undefined): void {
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

/** The world, and every query that is in use. */
function bucketsOf({ world }: Context): Bucket[] {
  const { queries } = world as unknown as { queries: Set<Bucket & { isConnected: boolean }> };
  return [world as unknown as Bucket, ...[...queries].filter(({ isConnected }) => isConnected)];
}

/** The user's own queries are kept on the page only, since the bytes must not depend on which there are. */
export function saveOrders(context: Context, page: Page): Record<string, number[]> {
  const { queries, ids } = context;
  const idsIn = (entities: Entity[]): number[] =>
    entities.map((entity) => ids.of(entity) ?? 0).filter(Boolean);
  const orders = new Map<object, number[]>(
    bucketsOf(context).map((bucket) => [bucket, idsIn(bucket.entities)]),
  );
  page.keep('orders', 0, orders);
  return Object.fromEntries(ORDERED.map((name) => [name, orders.get(queries[name])!]));
}

/** An order that is not known is that of the ids, which is right unless something had been removed by then. */
export function loadOrders(context: Context, saved: Record<string, number[]>, lookup: Lookup): void {
  const { queries, ids } = context;
  const orders = new Map(lookup.isOwn ? lookup.peek<Map<object, number[]>>('orders', 0) : []);
  for (const name of ORDERED) orders.set(queries[name], saved[name]);
  for (const bucket of bucketsOf(context)) {
    const ranks = new Map(orders.get(bucket)?.map((id, rank) => [id, rank]));
    reorder(bucket, (entity) => {
      const id = ids.of(entity);
      return id && (ranks.get(id) ?? ranks.size + id);
    });
  }
}
