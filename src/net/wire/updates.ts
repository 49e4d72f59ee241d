// A server's message: all that one client can see, as its difference from an update that the client is known to have.
import type { Sample, SavedFields } from '../../index.js';
import { Writer, type Reader } from './bytes.js';
import { readPatch, writePatch } from './patch.js';

/** By the server's id. */
export type View = ReadonlyMap<number, Sample>;

/** The state of the client's own character, once the server had obeyed every input up to `sequence`. */
export interface Correction {
  /** They are counted from 1. */
  readonly number: number;
  readonly sequence: number;
  readonly state: SavedFields;
}

export interface Update {
  tick: number;
  /** The id of the client's own character, or 0. */
  hero: number;
  /** The sequence number of the newest input that has arrived. */
  received: number;
  /** How many more inputs wait than need to. */
  surplus: number;
  view: View;
  correction: Correction | undefined;
}

/** What the client is known to have. A tick or a number of 0 stands for nothing. */
export interface Base {
  tick: number;
  view: View;
  correction: Correction | undefined;
}

export const EMPTY_VIEW: View = /* @__PURE__ */ new Map();
const MOTION_FIELDS = 17;
/** In the mask of what has changed, the seven fields that change most fill the first byte. */
const STATE_BIT = 7;
const bitOf = (field: number): number => 1 << (field < STATE_BIT ? field : field + 1);

/** Most clients have the same base, so each difference is written once. */
const written = /* @__PURE__ */ new WeakMap<Sample, WeakMap<Sample, Uint8Array>>();

function sampleBytes(sample: Sample, base: Sample | undefined): Uint8Array {
  const known = written.get(sample)?.get(base ?? sample);
  if (known) return known;
  const steps = sample.motion.map((value, field) => value - (base?.motion[field] ?? 0));
  const isRestated = sample.state !== base?.state;
  const mask = steps.reduce((bits, step, field) => (step === 0 ? bits : bits | bitOf(field)), 0);
  const out = new Writer().count(mask | (Number(isRestated) << STATE_BIT));
  for (const step of steps) if (step !== 0) out.whole(step);
  if (isRestated) writePatch(out, sample.state, base?.state);
  const bytes = out.toBytes();
  if (!written.has(sample)) written.set(sample, new WeakMap());
  written.get(sample)!.set(base ?? sample, bytes);
  return bytes;
}

function readSample(input: Reader, base: Sample | undefined): Sample {
  const mask = input.count(2 ** (MOTION_FIELDS + 1));
  const motion = Array.from(
    { length: MOTION_FIELDS },
    (_, field) => (base?.motion[field] ?? 0) + (mask & bitOf(field) ? input.whole() : 0),
  );
  const state = mask & (1 << STATE_BIT) ? readPatch(input, base?.state) : base?.state;
  if (typeof state !== 'object' || state === null) throw new RangeError('An entity has no state.');
  return { motion, state: state as SavedFields };
}

/** Lowest first, each as its distance from the last. */
function writeIds(out: Writer, ids: number[], writeEach?: (id: number) => void): void {
  out.count(ids.length);
  ids.sort((a, b) => a - b);
  ids.forEach((id, index) => {
    out.count(id - (ids[index - 1] ?? 0));
    writeEach?.(id);
  });
}

function readIds(input: Reader, readEach: (id: number) => void): void {
  for (let left = input.length(), id = 0; left > 0; left--) readEach((id += input.count()));
}

export function writeUpdate(out: Writer, update: Update, base: Base): Writer {
  const { tick, hero, received, surplus, view, correction } = update;
  out.count(tick).count(base.tick && tick - base.tick);
  out
    .count(hero)
    .count(received)
    .count(surplus)
    .count(correction?.number ?? 0);
  if (correction) {
    out.count(base.correction?.number ?? 0).count(correction.sequence);
    writePatch(out, correction.state, base.correction?.state);
  }
  const [gone, changed]: number[][] = [[], []];
  for (const id of base.view.keys()) if (!view.has(id)) gone.push(id);
  for (const [id, sample] of view) if (sample !== base.view.get(id)) changed.push(id);
  writeIds(out, gone);
  writeIds(out, changed, (id) => out.append(sampleBytes(view.get(id)!, base.view.get(id))));
  return out;
}

/** What a client still has of earlier updates. */
export interface Bases {
  readonly views: ReadonlyMap<number, View>;
  readonly corrections: ReadonlyMap<number, Correction>;
}

/** Undefined if it was overtaken by so much that its base is gone. The result says which bases it used. */
export function readUpdate(
  input: Reader,
  { views, corrections }: Bases,
): (Update & { baseTick: number; baseCorrection: number }) | undefined {
  const tick = input.count();
  const age = input.count(tick);
  const baseTick = age && tick - age;
  const base = age === 0 ? EMPTY_VIEW : views.get(baseTick);
  const [hero, received, surplus, number] = [input.count(), input.count(), input.count(), input.count()];
  const baseCorrection = number && input.count();
  if (!base || (baseCorrection > 0 && !corrections.has(baseCorrection))) return undefined;
  const readCorrection = (): Correction => ({
    number,
    sequence: input.count(),
    state: readPatch(input, corrections.get(baseCorrection)?.state) as SavedFields,
  });
  const correction = number > 0 ? readCorrection() : undefined;
  const view = new Map(base);
  readIds(input, (id) => view.delete(id));
  readIds(input, (id) => view.set(id, readSample(input, base.get(id))));
  return { tick, hero, received, surplus, view, correction, baseTick, baseCorrection };
}
