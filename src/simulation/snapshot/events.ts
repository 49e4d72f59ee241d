import type { Collider } from '@dimforge/rapier3d-compat';
import { Vector3 } from 'three';
import type { Clip } from '../../animation/clip/clip.js';
import type { Action } from '../../animation/playback/action.js';
import type { Saved } from '../../common/saved.js';
import type { Limb } from '../../ragdoll/limb.js';
import type { Wrappers } from '../../ragdoll/wrappers.js';
import type { Entity } from '../components.js';
import type { PendingEvent } from '../events.js';
import type { Context } from '../schedule.js';
import type { SavedEvent } from './format.js';
import type { Lookup, Page } from './roster.js';

interface Reference {
  save(value: never): Saved;
  find(saved: never, entity: Entity): object | undefined;
}

/** The members of events that are objects of the entity's, by name. */
const REFERENCES: Readonly<Record<string, Reference | undefined>> = {
  action: {
    save: ({ serial }: Action) => serial,
    find: (serial: number, { animator }) => animator?.findAction(serial),
  },
  clip: {
    save: ({ name }: Clip) => name,
    find: (name: string, { animator }) => (animator?.clips.has(name) ? animator.clips.get(name) : undefined),
  },
  ragdoll: { save: () => true, find: (_, { ragdoll }) => ragdoll },
  limb: {
    save: ({ name }: Limb) => name,
    find: (name: string, { ragdoll }) => ragdoll?.limbs.find((limb) => limb.name === name),
  },
};

/** An error is no state: it may come from a frame, and is reported whatever is restored. */
const isError = ({ type }: PendingEvent): boolean => type === 'error';

/** The actions that pending events name, by entity. */
export function pendingActions({ events }: Context): Map<Entity, Action[]> {
  const actions = new Map<Entity, Action[]>();
  for (const { event } of events.pending) {
    const { entity, action } = event as { entity: Entity; action?: Action };
    if (action) actions.set(entity, [...(actions.get(entity) ?? []), action]);
  }
  return actions;
}

/** For an animator that was loaded alone: their serials may be given out again. */
export function dropPendingActions({ events }: Context, entity: Entity): void {
  events.pending = events.pending.filter(
    ({ event }) => !('action' in event && (event as { entity?: Entity }).entity === entity),
  );
}

export function saveEvents({ events, ids }: Context, page: Page): SavedEvent[] {
  return events.pending
    .filter((pending) => !isError(pending))
    .map(({ type, event }, index) => {
      const { entity, ...members } = event as { entity: Entity };
      const save = (name: string, value: unknown): Saved => {
        if (typeof value !== 'object' || value === null) return (value ?? null) as Saved;
        if (value instanceof Vector3) return value.toArray();
        page.keep('event', `${index} ${name}`, value);
        return REFERENCES[name]?.save(value as never) ?? (value as Collider).handle;
      };
      page.keep('event', `${index} entity`, entity);
      const details = Object.entries(members).map(([name, value]) => [name, save(name, value)] as const);
      return { type, entity: ids.lastOf(entity) ?? 0, details: Object.fromEntries(details) };
    });
}

/** An event of an entity that was removed before the snapshot is left out, unless that entity is known here. */
export function loadEvents(
  { events, ids }: Context,
  saved: readonly SavedEvent[],
  wrappers: Wrappers,
  lookup: Lookup,
): PendingEvent[] {
  const loaded = saved.flatMap(({ type, entity: id, details }, index) => {
    const kept = (name: string): object | undefined =>
      lookup.isOwn ? lookup.peek('event', `${index} ${name}`) : undefined;
    const entity = ids.entity(id) ?? kept('entity') ?? lookup.peek<Entity>('entity', id);
    if (!entity) return [];
    ids.recall(entity, id);
    const event: Record<string, unknown> = { entity };
    for (const [name, value] of Object.entries(details)) {
      const reference = REFERENCES[name];
      if (reference) {
        event[name] = kept(name) ?? reference.find(value as never, entity);
        if (!event[name]) return [];
      } else if (Array.isArray(value)) event[name] = new Vector3().fromArray(value);
      else if (name === 'collider' && value !== null)
        event[name] = kept(name) ?? wrappers.collider(value as number);
      else event[name] = value ?? undefined;
    }
    return { type, event } as PendingEvent;
  });
  return [...loaded, ...events.pending.filter(isError)];
}
