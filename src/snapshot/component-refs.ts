import type { Collider, RigidBody } from '@dimforge/rapier3d-compat';
import type { Action } from '../animation/playback/action.js';
import { findBody, findCollider, findJoint } from '../compat/rapier-handles.js';
import type { Entity } from '../core/components.js';
import type { Context } from '../core/context.js';
import type { LoadRefs, SaveKind, SaveRefs } from '../core/refs.js';
import type { SnapshotLookup, SnapshotRefs } from './identity-registry.js';

/** Makes the refs for one value of one entity. `scope` tells that value from all others in the snapshot. */
export type SaveRefsOf = (owner: Entity, scope: string) => SaveRefs;
/** `current` is the value that the entity has now. */
export type LoadRefsOf = (owner: Entity, scope: string, current?: unknown) => LoadRefs;

/** The actions that the values name are added to `held`, by entity, for their animators to save. */
export function snapshotSaveRefs(
  { ids }: Context,
  kind: SaveKind,
  refs: SnapshotRefs,
  held: Map<Entity, Action[]>,
): SaveRefsOf {
  const handleOf = (set: string, wrapper: RigidBody | Collider): number => {
    refs.keep(set, wrapper.handle, wrapper);
    return wrapper.handle;
  };
  return (owner, scope) => ({
    kind,
    owner,
    entity: (entity) => (entity && ids.of(entity)) ?? null,
    action(action) {
      held.set(owner, [...(held.get(owner) ?? []), action]);
      return action.serial;
    },
    body: (body) => handleOf('bodies', body),
    collider: (collider) => handleOf('colliders', collider),
    keep: (key, object) => refs.keep(scope, key, object),
  });
}

export function snapshotLoadRefs(
  { ids, physics }: Context,
  kind: SaveKind,
  lookup: SnapshotLookup,
): LoadRefsOf {
  return (owner, scope) => ({
    kind,
    owner,
    isOwn: lookup.isOwn,
    previous: lookup.peek(scope, ''),
    entity: (id) => (id === null ? undefined : ids.entity(id)),
    action: (serial) => owner.animator!.findAction(serial)!,
    body: (handle) => findBody(physics, handle, lookup.peek('bodies', handle)),
    collider: (handle) => findCollider(physics, handle, lookup.peek('colliders', handle)),
    joint: (handle) => findJoint(physics, handle),
    kept: (key) => lookup.peek(scope, key),
  });
}
