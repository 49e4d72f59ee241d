/** How many items a `Prefetch` reads at a time. Their objects must still be in the cache when their turn comes. */
const PREFETCH_RUN = 32;

/**
 * Reads what a pass is about to need of the items from `start` up to `end`, and changes nothing. A crowd does not fit
 * in the cache. A long step waits for each of its objects in turn, but a short loop waits for many at once.
 */
export type Prefetch<Item> = (items: readonly Item[], start: number, end: number) => void;

/** Fewer items than this stay in the cache from tick to tick. */
const FEW = 128;

/** Call before each item of a pass. */
export function prefetchAt<Item>(
  index: number,
  items: readonly Item[],
  prefetch: Prefetch<Item> | undefined,
): void {
  if (index % PREFETCH_RUN === 0 && items.length > FEW)
    prefetch?.(items, index, Math.min(index + PREFETCH_RUN, items.length));
}
