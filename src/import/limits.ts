export const MEGABYTE = 2 ** 20;

/** Each is far above real use, and is checked before the memory is taken. */
export const LIMITS = {
  /** All of a file's arrays, once unpacked. */
  unpackedBytes: 1024 * MEGABYTE,
  nodes: 20_000,
  /** Nodes within nodes. */
  depth: 500,
  /** Of one clip, in seconds. */
  duration: 3600,
  /** A BVH's frames times its joints. */
  jointFrames: 10_000_000,
};

export function checkUnpackedSize(bytes: number): void {
  if (bytes <= LIMITS.unpackedBytes) return;
  throw new RangeError(
    `it declares ${Math.round(bytes / MEGABYTE)} MB of data, and the limit is ${LIMITS.unpackedBytes / MEGABYTE}. ` +
      'It is probably damaged: export it again.',
  );
}

/** Refuses a hierarchy that loops, or is too large or deep to walk. */
export function checkHierarchy<Id>(parents: ReadonlyMap<Id, Id | undefined>): void {
  if (parents.size > LIMITS.nodes) {
    throw new RangeError(
      `it has ${parents.size} nodes, and the limit is ${LIMITS.nodes}. Export the character alone.`,
    );
  }
  for (const start of parents.keys()) {
    const above = new Set<Id>();
    for (let node: Id | undefined = start; node !== undefined; node = parents.get(node)) {
      if (above.has(node)) {
        throw new Error(`its nodes form a cycle: node ${String(node)} is its own ancestor. Export it again.`);
      }
      if (above.add(node).size > LIMITS.depth) {
        throw new RangeError(`its nodes are nested deeper than the limit of ${LIMITS.depth}. Flatten them.`);
      }
    }
  }
}

export const cutOff = (evidence: string): Error =>
  new Error(`it is cut off: ${evidence}. Download or export it again.`);
