import type { Vector3Like } from 'three';
import type { Entity, Sample } from '../../index.js';
import type { View } from '../wire/updates.js';

/** Something that was in range stays in sight until it is this much farther off, so that it does not flicker. */
const STAYING = 1.1;
/** How many may be new to a client at once. Each is sent whole until it is known to have arrived. */
const MOST_NEWCOMERS = 24;

/** An entity as it is on this tick. One that has no place is in range of all. */
export interface Candidate {
  readonly id: number;
  readonly entity: Entity;
  readonly position: Vector3Like | undefined;
  readonly sample: Sample;
}

export interface Sight {
  readonly range: number;
  /** The client's own character, and where that is or last was. */
  readonly hero: Entity | undefined;
  readonly eye: Vector3Like;
  /** What was sent last, and what is known to have arrived. */
  readonly last: View;
  readonly confirmed: View;
  readonly isRelevant: ((entity: Entity) => boolean | undefined) | undefined;
}

/** What one client is to see. The nearest come into sight first. */
export function chooseView(candidates: readonly Candidate[], sight: Sight): View {
  const { range, hero, eye, last, confirmed, isRelevant } = sight;
  const view = new Map<number, Sample>();
  const newcomers: [distance: number, candidate: Candidate][] = [];
  let room = MOST_NEWCOMERS;
  for (const candidate of candidates) {
    const { id, entity, position, sample } = candidate;
    const wasSeen = last.has(id);
    const squared = position
      ? (position.x - eye.x) ** 2 + (position.y - eye.y) ** 2 + (position.z - eye.z) ** 2
      : 0;
    const isSeen =
      entity === hero || (isRelevant?.(entity) ?? squared <= (wasSeen ? STAYING * range : range) ** 2);
    if (!isSeen) continue;
    if (wasSeen || entity === hero) view.set(id, sample);
    else newcomers.push([squared, candidate]);
    if (wasSeen && !confirmed.has(id)) room--;
  }
  newcomers.sort(([a], [b]) => a - b);
  for (const [, { id, sample }] of newcomers.slice(0, Math.max(room, 0))) view.set(id, sample);
  return view;
}
