/**
 * A list that engines store as bare floats from the start, whatever is put in it. Unlike a typed array it
 * is small, quick to make, and lies next to its owner in memory. `slice` gives another of the same kind.
 */
export function doubles(length: number, value = 0): number[] {
  const list = [0.5];
  for (let at = 0; at < length; at++) list[at] = value;
  list.length = length;
  return length > 0 ? list.slice() : list;
}
