// Rapier tells nobody that a collider has changed, and asking takes eight calls for each. Every change passes through
// one of two raw sets, so a world's own two are given a prototype that counts them. Nothing shared is altered.
import type { World } from '@dimforge/rapier3d-compat';

type Setter = (this: CountingSet, handle: number, ...values: unknown[]) => unknown;

interface CountingSet {
  /** By slot. */
  editCounts?: Int32Array;
}

/** A contact skin changes nothing that the solver reads, and characters set theirs often. */
const COLLIDER_EDITS = /^co(Set(?!ContactSkin)|Combine|Propagate)/;
const BODY_EDITS = /^rbSet(Translation|Rotation|BodyType|Enabled)$/;

const bits = /* @__PURE__ */ new Float64Array(1);
const words = /* @__PURE__ */ new Int32Array(bits.buffer);
const countingKinds = /* @__PURE__ */ new WeakMap<object, object>();

/** The place in its set that a handle names. */
export function slotOf(handle: number): number {
  bits[0] = handle;
  return words[0];
}

function noteEdit({ editCounts }: CountingSet, handle: number): void {
  const slot = slotOf(handle);
  // Nobody has asked about a slot beyond the end.
  if (slot < editCounts!.length) editCounts![slot]++;
}

function countingKindOf(kind: Record<string, Setter>, edits: RegExp): object {
  const counting = Object.create(kind) as Record<string, Setter>;
  for (const name of Object.getOwnPropertyNames(kind).filter((name) => edits.test(name))) {
    counting[name] = function (handle, ...values) {
      noteEdit(this, handle);
      return kind[name].call(this, handle, ...values);
    };
  }
  // Characters call this on most ticks. With a function of its own, engines inline it and allocate nothing.
  if (kind.rbSetTranslation) {
    counting.rbSetTranslation = function (handle, ...values) {
      noteEdit(this, handle);
      return kind.rbSetTranslation.call(this, handle, ...values);
    };
  }
  return counting;
}

function countEdits(set: CountingSet, edits: RegExp, slot: number): number {
  if (!set.editCounts) {
    const kind = Object.getPrototypeOf(set) as Record<string, Setter>;
    if (!countingKinds.has(kind)) countingKinds.set(kind, countingKindOf(kind, edits));
    Object.setPrototypeOf(set, countingKinds.get(kind)!);
    set.editCounts = new Int32Array(0);
  }
  if (slot >= set.editCounts.length) {
    const grown = new Int32Array(2 * slot + 2);
    grown.set(set.editCounts);
    set.editCounts = grown;
  }
  return set.editCounts[slot];
}

/** Whether this Rapier makes its changes by the methods that are counted. */
export function canCountEdits({ colliders, bodies }: World): boolean {
  const hasAll = (set: object, names: string[]): boolean => names.every((name) => name in set);
  return (
    hasAll(colliders.raw, [
      'coSetTranslation',
      'coSetRotation',
      'coSetShape',
      'coSetEnabled',
      'coSetSensor',
    ]) && hasAll(bodies.raw, ['rbSetTranslation', 'rbSetRotation', 'rbSetBodyType', 'rbSetEnabled'])
  );
}

/**
 * A number that changes whenever a collider or its body is edited, from the first time that it is asked for.
 * `bodySlot` is −1 for no body. A restore starts it again.
 */
export function editCountOf({ colliders, bodies }: World, colliderSlot: number, bodySlot: number): number {
  const own = countEdits(colliders.raw as CountingSet, COLLIDER_EDITS, colliderSlot);
  return (bodySlot < 0 ? own : own + countEdits(bodies.raw as CountingSet, BODY_EDITS, bodySlot)) & 0xfffffff;
}
