import type { Collider } from '@dimforge/rapier3d-compat';
import { Vector3 } from 'three';
import type { Clip } from '../animation/clip/clip.js';
import { Action } from '../animation/playback/action.js';
import { printable } from '../common/printable.js';
import type { Saved, SavedFields } from '../common/saved.js';
import type { Entity } from '../core/components.js';
import type { Context } from '../core/context.js';
import type { PendingEvent } from '../core/events.js';
import type { EventHooks } from '../core/plugin.js';
import type { LoadRefs, SaveRefs } from '../core/refs.js';
import type { LoadRefsOf, SaveRefsOf } from './component-refs.js';
import { copyPlain } from './components.js';
import type { SavedEvent } from './format.js';
import type { SnapshotLookup } from './identity-registry.js';

const mapValues = <From, To>(fields: object, map: (value: From, name: string) => To): Record<string, To> =>
  Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, map(value as From, name)]));

/** The controller's and the animator's events. Their members that are objects are told apart by name. */
const BUILT_IN: EventHooks<object> = {
  save: (details, refs) =>
    mapValues(details, (value: unknown, name): Saved => {
      if (typeof value !== 'object' || value === null) return (value ?? null) as Saved;
      if (value instanceof Vector3) return value.toArray();
      refs.keep(name, value);
      if (value instanceof Action) return refs.action(value);
      return name === 'clip' ? (value as Clip).name : refs.collider(value as Collider);
    }),
  load(saved, refs) {
    const { animator } = refs.owner;
    const details = mapValues(saved, (value: Saved, name): unknown => {
      const kept = refs.isOwn ? refs.kept(name) : undefined;
      if (name === 'action') return kept ?? animator?.findAction(value as number);
      if (name === 'clip')
        return kept ?? (animator?.clips.has(value as string) && animator.clips.get(value as string));
      if (name === 'collider') return kept ?? refs.collider(value as number);
      return Array.isArray(value) ? new Vector3().fromArray(value) : (value ?? undefined);
    });
    return ['action', 'clip'].every((name) => !(name in details) || details[name]) ? details : undefined;
  },
};

/** The events of a plug-in that gave no hooks. */
const PLAIN: EventHooks<object> = {
  save: (details, refs: SaveRefs) =>
    mapValues(details, (value: unknown): SavedFields => {
      if (value === undefined) return {};
      if (value instanceof Vector3) return { vector: value.toArray() };
      const entity = typeof value === 'object' ? refs.entity(value) : null;
      return entity === null ? { data: copyPlain(value) } : { entity };
    }),
  load: (saved, refs: LoadRefs) =>
    mapValues(saved, ({ vector, entity, data }: SavedFields): unknown => {
      if (vector) return new Vector3().fromArray(vector as number[]);
      return entity ? refs.entity(entity as number) : data;
    }),
};

export function hooksOf({ events }: Context, type: string): EventHooks<object> {
  return events.hooks.has(type) ? (events.hooks.get(type) ?? PLAIN) : BUILT_IN;
}

/** For an animator that was loaded alone: their serials may be given out again. */
export function dropPendingActions({ events }: Context, entity: Entity): void {
  events.pending = events.pending.filter(
    ({ event }) => !('action' in event && (event as { entity?: Entity }).entity === entity),
  );
}

export function saveEvents(context: Context, refsOf: SaveRefsOf): SavedEvent[] {
  return context.events.pending
    .filter(({ isLocal }) => !isLocal)
    .map(({ type, event }, index) => {
      const { entity, ...members } = event as { entity: Entity };
      const refs = refsOf(entity, `event ${index}`);
      refs.keep('entity', entity);
      try {
        const details = copyPlain(hooksOf(context, type).save(members, refs)) as SavedFields;
        return { type, entity: context.ids.lastOf(entity) ?? 0, details };
      } catch (cause) {
        const { message } = cause as Error;
        throw new Error(`A "${type}" event has yet to be delivered, and cannot be saved: ${message}`, {
          cause,
        });
      }
    });
}

export function checkEvents({ events }: Context, saved: readonly SavedEvent[]): void {
  const unknown = saved.find(({ type }) => !events.knows(type));
  if (!unknown) return;
  throw new Error(
    `The snapshot has an event "${printable(unknown.type)}", which nothing here raises. Install its plug-in first.`,
  );
}

/** An event of an entity that was removed before the snapshot is left out, unless that entity is known here. */
export function loadEvents(
  context: Context,
  saved: readonly SavedEvent[],
  lookup: SnapshotLookup,
  refsOf: LoadRefsOf,
): PendingEvent[] {
  const { events, ids } = context;
  const loaded = saved.flatMap(({ type, entity: id, details }, index) => {
    const scope = `event ${index}`;
    const kept = lookup.isOwn ? lookup.peek<Entity>(scope, 'entity') : undefined;
    const entity = ids.entity(id) ?? kept ?? lookup.peek<Entity>('entity', id);
    if (!entity) return [];
    if (id > 0) ids.recall(entity, id);
    const members = hooksOf(context, type).load(details, refsOf(entity, scope));
    return members ? ({ type, event: { entity, ...members } } as PendingEvent) : [];
  });
  return [...loaded, ...events.pending.filter(({ isLocal }) => isLocal)];
}
