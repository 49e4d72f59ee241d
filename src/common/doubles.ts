const FLOATS = [0.5];

/**
 * A list that engines store as bare floats from the start, whatever is put in it. Unlike a typed array it
 * is small, quick to make, and lies next to its owner in memory. `slice` gives another of the same kind.
 */
export function doubles(length: number, value = 0): number[] {
  const list = FLOATS.slice(0, 0);
  for (let at = 0; at < length; at++) list.push(value);
  return list.slice();
}
