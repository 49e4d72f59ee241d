import type { Saved, SavedFields } from '../common/saved.js';

const STEPS_PER_UNIT = 4096;
/** A number that changes by more than this between two updates has jumped, or is a count. */
const LARGEST_SMOOTH_CHANGE = 0.5;

function mapFields(fields: SavedFields, map: (value: Saved, name: string) => Saved): SavedFields {
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, map(value, name)]));
}

export const rounded = (value: number): number => Math.round(value * STEPS_PER_UNIT) / STEPS_PER_UNIT + 0;

/** A copy whose numbers are rounded, so that a change in one takes a byte or two to send. */
export function coarsen<Value extends Saved>(value: Value): Value {
  if (typeof value === 'number') return rounded(value) as Value;
  if (typeof value !== 'object' || value === null) return value;
  return (Array.isArray(value) ? value.map(coarsen) : mapFields(value as SavedFields, coarsen)) as Value;
}

/** `from`, with its numbers a `share` of the way to those in the same places of `to`. */
export function blend(from: Saved, to: Saved | undefined, share: number): Saved {
  if (from === to || typeof from !== typeof to || from === null || to === null) return from;
  if (typeof from === 'number') {
    const change = (to as number) - from;
    return Math.abs(change) <= LARGEST_SMOOTH_CHANGE ? from + change * share : from;
  }
  if (typeof from !== 'object') return from;
  if (Array.isArray(from)) return from.map((item: Saved, at) => blend(item, (to as Saved[])[at], share));
  return mapFields(from as SavedFields, (value, name) => blend(value, (to as SavedFields)[name], share));
}

/** Undefined in place of no fields, which leaves them out of a sample. */
export function unlessEmpty<Fields extends object>(fields: Fields): Fields | undefined {
  return Object.keys(fields).length > 0 ? fields : undefined;
}
