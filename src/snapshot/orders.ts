import { bucketsOf, reorder } from '../compat/miniplex-order.js';
import type { Entity } from '../core/components.js';
import type { Context } from '../core/context.js';
import type { SnapshotLookup, SnapshotRefs } from './identity-registry.js';

/** The queries whose order decides the order of events, and of changes to Rapier. Users' systems share them. */
const ORDERED = ['controlled', 'characters', 'animated', 'driven', 'followers'] as const;

/** The user's own queries are kept only in `refs`, since the bytes must not depend on which there are. */
export function saveOrders(context: Context, refs: SnapshotRefs): Record<string, number[]> {
  const { queries, ids } = context;
  const idsIn = (entities: Entity[]): number[] =>
    entities.map((entity) => ids.of(entity) ?? 0).filter(Boolean);
  const orders = new Map<object, number[]>(
    bucketsOf(context.world).map((bucket) => [bucket, idsIn(bucket.entities)]),
  );
  refs.keep('orders', 0, orders);
  return Object.fromEntries(ORDERED.map((name) => [name, orders.get(queries[name])!]));
}

/** An order that is not known is that of the ids, which is right unless something had been removed by then. */
export function loadOrders(context: Context, saved: Record<string, number[]>, lookup: SnapshotLookup): void {
  const { queries, ids } = context;
  const orders = new Map(lookup.isOwn ? lookup.peek<Map<object, number[]>>('orders', 0) : []);
  for (const name of ORDERED) orders.set(queries[name], saved[name]);
  for (const bucket of bucketsOf(context.world)) {
    const ranks = new Map(orders.get(bucket)?.map((id, rank) => [id, rank]));
    reorder(bucket, (entity) => {
      const id = ids.of(entity);
      return id && (ranks.get(id) ?? ranks.size + id);
    });
  }
}
