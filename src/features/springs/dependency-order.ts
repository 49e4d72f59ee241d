/**
 * The items and all that they need, each after what it needs. `onCycle` hears of an item whose need leads back to
 * it, and that need is passed over. It does not recurse, since a file may chain thousands of them.
 */
export function sortByDependency<Item>(
  items: Iterable<Item>,
  needsOf: (item: Item) => Iterable<Item>,
  onCycle?: (item: Item) => void,
): Item[] {
  const [begun, sorted] = [new Set<Item>(), new Set<Item>()];
  const path: { item?: Item; needs: Iterator<Item> }[] = [{ needs: items[Symbol.iterator]() }];
  while (path.length > 0) {
    const { item, needs } = path.at(-1)!;
    const next = needs.next();
    if (next.done) {
      if (item !== undefined) sorted.add(item);
      path.pop();
    } else if (!begun.has(next.value)) {
      begun.add(next.value);
      path.push({ item: next.value, needs: needsOf(next.value)[Symbol.iterator]() });
    } else if (!sorted.has(next.value)) onCycle?.(item!);
  }
  return [...sorted];
}
