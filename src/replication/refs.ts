import type { Action } from '../animation/playback/action.js';
import { findBody, findCollider, findJoint } from '../compat/rapier-handles.js';
import type { Entity } from '../core/components.js';
import type { Context } from '../core/context.js';
import type { LoadRefs, SaveRefs } from '../core/refs.js';

/** Turns the entities of this side into the server's ids, and back. */
export interface ServerIds {
  /** Undefined for one that the server does not know. */
  idOf(entity: object): number | undefined;
  /** Undefined for one that is not here. */
  entityOf(id: number): Entity | undefined;
}

/** What components have asked to keep on this side, by entity and then by component and key. */
const kept = /* @__PURE__ */ new WeakMap<Entity, Map<string, object>>();

interface SaveOptions {
  /** The actions that the value names are added to it. */
  held?: Action[];
  /** Rapier's handles differ between sides, so what is only compared leaves them out. */
  hidesHandles?: boolean;
}

export function saveRefs(ids: ServerIds, owner: Entity, scope: string, options: SaveOptions = {}): SaveRefs {
  const handleOf = ({ handle }: { handle: number }): number => (options.hidesHandles ? 0 : handle);
  return {
    kind: 'character',
    owner,
    entity: (entity) => (entity && ids.idOf(entity)) ?? null,
    action(action) {
      options.held?.push(action);
      return action.serial;
    },
    body: handleOf,
    collider: handleOf,
    keep(key, object) {
      if (!kept.has(owner)) kept.set(owner, new Map());
      const objects = kept.get(owner)!;
      objects.delete(`${scope} ${key}`);
      objects.set(`${scope} ${key}`, object);
      if (objects.size > MOST_KEPT) objects.delete(objects.keys().next().value!);
    },
  };
}

/** A warp keeps its target under a new key each time, so the oldest must go. */
const MOST_KEPT = 32;

export function loadRefs({ physics }: Context, ids: ServerIds, owner: Entity, scope: string): LoadRefs {
  return {
    kind: 'character',
    owner,
    isOwn: false,
    isRemote: true,
    previous: owner[scope as keyof Entity],
    entity: (id) => (id === null ? undefined : ids.entityOf(id)),
    action: (serial) => owner.animator!.findAction(serial)!,
    body: (handle) => findBody(physics, handle),
    collider: (handle) => findCollider(physics, handle),
    joint: (handle) => findJoint(physics, handle),
    kept: <Kept extends object>(key: string) => kept.get(owner)?.get(`${scope} ${key}`) as Kept | undefined,
  };
}
