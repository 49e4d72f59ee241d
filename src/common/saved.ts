import { describe } from './checks.js';

/** Plain data, which a snapshot stores exactly: -0, NaN and the infinities too. */
export type Saved = number | boolean | string | null | readonly Saved[] | SavedFields;

/** State by name. The names are part of the snapshot format: renaming one needs a migration. */
export interface SavedFields {
  readonly [name: string]: Saved;
}

/** What three's vectors, quaternions and matrices have in common. */
interface Tuple {
  toArray(): number[];
  fromArray(values: readonly number[]): unknown;
}

type Field = number | boolean | string | null | Tuple | Float32Array | Float64Array;

/** Copies the named members, private ones too. Each is a primitive, one of three's maths or a typed array. */
export function saveFields(owner: object, names: readonly string[]): Record<string, Saved> {
  const saved: Record<string, Saved> = {};
  for (const name of names) {
    const field = (owner as Record<string, Field | undefined>)[name];
    if (field === undefined) throw new TypeError(`There is no "${name}" to save.`);
    if (typeof field !== 'object' || field === null) saved[name] = field;
    else saved[name] = ArrayBuffer.isView(field) ? Array.from(field) : field.toArray();
  }
  return saved;
}

/** Undoes `saveFields`. It writes into the objects that the owner has, so that whoever holds them sees it. */
export function loadFields(owner: object, names: readonly string[], saved: SavedFields): void {
  const fields = owner as Record<string, Field>;
  for (const name of names) {
    const [field, value] = [fields[name], saved[name]];
    const isObject = typeof field === 'object' && field !== null;
    if (value === undefined || isObject !== Array.isArray(value)) {
      throw new TypeError(`The saved "${name}" is ${describe(value)}, which does not fit.`);
    }
    if (!isObject) fields[name] = value as Field;
    else if (ArrayBuffer.isView(field)) field.set(value as number[]);
    else field.fromArray(value as number[]);
  }
}

/** A copy of what is plain data already, without the members that are undefined. */
export function toSaved(value: unknown): Saved {
  if (typeof value !== 'object' || value === null) return (value ?? null) as Saved;
  if (Array.isArray(value)) return value.map(toSaved);
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  return Object.fromEntries(members.map(([name, member]) => [name, toSaved(member)]));
}
