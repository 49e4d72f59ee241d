import type { Vector3Like } from 'three';
import { describe } from './checks.js';

/** Plain data, which a snapshot stores exactly: -0, NaN and the infinities too. */
export type Saved = number | boolean | string | null | readonly Saved[] | SavedFields;

/** State by name. Stored data holds the names, so a loader must go on reading the old ones. */
export interface SavedFields {
  /** One named value. */
  readonly [name: string]: Saved;
}

/** What three's vectors, quaternions and matrices have in common. */
interface Tuple {
  toArray(): number[];
  fromArray(values: readonly number[]): unknown;
}

type Field = number | boolean | string | null | Tuple | Float32Array | Float64Array;

/**
 * Which members to save. A table gives each saved name its member, which leaves private members free to be renamed.
 * A list is for members whose own names are already public.
 */
export type FieldNames = Readonly<Record<string, string>> | readonly string[];

const tables = /* @__PURE__ */ new WeakMap<FieldNames, (readonly [name: string, member: string])[]>();

function pairsOf(names: FieldNames): (readonly [name: string, member: string])[] {
  let pairs = tables.get(names);
  if (!pairs) {
    pairs = Array.isArray(names) ? names.map((name: string) => [name, name]) : Object.entries(names);
    tables.set(names, pairs);
  }
  return pairs;
}

/** Copies members into plain data. Each is a primitive, one of three's vectors or quaternions, or a typed array. */
export function saveFields(owner: object, names: FieldNames): Record<string, Saved> {
  const saved: Record<string, Saved> = {};
  for (const [name, member] of pairsOf(names)) {
    const field = (owner as Record<string, Field | undefined>)[member];
    if (field === null || (field !== undefined && Object(field) !== field)) saved[name] = field as Saved;
    else if (ArrayBuffer.isView(field)) saved[name] = Array.from(field);
    else if ((field as Tuple | undefined)?.toArray) saved[name] = (field as Tuple).toArray();
    else
      throw new TypeError(
        `"${member}" is ${describe(field)}, which cannot be saved. Give a number, a flag, a string, a vector or a quaternion.`,
      );
  }
  return saved;
}

/** Undoes `saveFields`. It writes into the objects that the owner has, so that whoever holds them sees it. */
export function loadFields(owner: object, names: FieldNames, saved: SavedFields): void {
  const fields = owner as Record<string, Field>;
  for (const [name, member] of pairsOf(names)) {
    const [field, value] = [fields[member], saved[name]];
    const isObject = typeof field === 'object' && field !== null;
    if (value === undefined || isObject !== Array.isArray(value)) {
      throw new TypeError(`The saved "${name}" is ${describe(value)}, which does not fit.`);
    }
    if (!isObject) fields[member] = value as Field;
    else if (ArrayBuffer.isView(field)) field.set(value as number[]);
    else field.fromArray(value as number[]);
  }
}

/** Whether two pieces of plain data are equal, whatever the order of their names. */
export function isSameSaved(a: Saved | undefined, b: Saved | undefined): boolean {
  if (Object.is(a, b)) return true;
  if (!a || !b || typeof a !== 'object' || typeof b !== 'object') return false;
  if (Array.isArray(a) || Array.isArray(b)) {
    if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) return false;
    return a.every((item: Saved, index) => isSameSaved(item, b[index] as Saved));
  }
  const names = Object.keys(a);
  return (
    names.length === Object.keys(b).length &&
    names.every((name) => isSameSaved((a as SavedFields)[name], (b as SavedFields)[name]))
  );
}

/** A vector as a list of three numbers. */
export function saveVector({ x, y, z }: Vector3Like): number[] {
  return [x, y, z];
}

/** A copy of what is plain data already, without the members that are undefined. */
export function toSaved(value: unknown): Saved {
  if (typeof value !== 'object' || value === null) return (value ?? null) as Saved;
  if (Array.isArray(value)) return value.map(toSaved);
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  return Object.fromEntries(members.map(([name, member]) => [name, toSaved(member)]));
}
