/**
 * Called before each item of a pass, to read ahead what the pass will need. It changes nothing. A crowd does not fit in
 * the cache: a long step waits for each of its objects in turn, but a short loop waits for many at once.
 */
export type Prefetch<Item> = (items: readonly Item[], index: number) => void;

/** How many items are read at a time. Their objects must still be in the cache when their turn comes. */
export const RUN = 32;
/** This many items stay in the cache from tick to tick. */
export const FEW = 128;

/** Where the run to read from `index` ends. Unless one starts there, it is empty. */
export function endOfRun({ length }: readonly unknown[], index: number): number {
  return index % RUN === 0 && length > FEW ? Math.min(index + RUN, length) : index;
}
