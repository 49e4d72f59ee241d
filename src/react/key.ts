const ids = /* @__PURE__ */ new WeakMap<object, number>();
let lastId = 0;

/** A number that no other object has. */
export function idOf(object: object): number {
  if (!ids.has(object)) ids.set(object, ++lastId);
  return ids.get(object)!;
}

/**
 * A text that is the same for props that say the same, since JSX makes new objects on every render. Plain data counts
 * by its contents and anything else by its identity. Functions do not count.
 */
export function keyOf(value: unknown): string {
  if (typeof value === 'function') return 'function';
  if (typeof value === 'string' || value instanceof URL) return JSON.stringify(value);
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return `[${value.map(keyOf).join()}]`;
  const { isVector3, isQuaternion, isEuler, isColor, scene, animations } = value as Record<string, unknown>;
  if (isVector3 || isQuaternion || isEuler || isColor) return keyOf([...(value as Iterable<number>)]);
  if (Object.getPrototypeOf(value) !== Object.prototype || 'fingerprint' in value) return `#${idOf(value)}`;
  // A loader's result holds much else, with cycles in it.
  if (scene) return keyOf([scene, (animations as object[] | undefined)?.map(idOf)]);
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  return `{${members
    .map(([name, member]) => `${name}:${keyOf(member)}`)
    .sort()
    .join()}}`;
}

/** The members of `next` that differ from those of `last`. A new function or object of a class is a change. */
export function changesOf<Values extends object>(
  last: Values | undefined,
  next: Values | undefined,
): Partial<Values> {
  const differs = ([name, value]: [string, unknown]): boolean => {
    const old = last?.[name as keyof Values];
    return value !== undefined && (typeof value === 'function' ? value !== old : keyOf(value) !== keyOf(old));
  };
  return Object.fromEntries(Object.entries(next ?? {}).filter(differs)) as Partial<Values>;
}
