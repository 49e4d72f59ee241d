import type { Entity } from '../../core/components.js';
import type { Context } from '../../core/context.js';
import type { LoadRefsOf, SaveRefsOf } from '../component-refs.js';

function refuse(): never {
  throw new Error(
    "a saved game holds no actions and none of Rapier's objects. Check refs.kind, or register it with persistent: false.",
  );
}

export function gameSaveRefs({ ids }: Context): SaveRefsOf {
  return (owner) => ({
    kind: 'game',
    owner,
    entity: (entity) => (entity && ids.of(entity)) ?? null,
    action: refuse,
    body: refuse,
    collider: refuse,
    keep() {},
  });
}

/** `entities` are by the ids that they were saved with. */
export function gameLoadRefs(entities: ReadonlyMap<number | null, Entity>): LoadRefsOf {
  return (owner, _scope, current) => ({
    kind: 'game',
    owner,
    isOwn: false,
    previous: current,
    entity: (id) => entities.get(id),
    action: refuse,
    body: refuse,
    collider: refuse,
    joint: refuse,
    kept: () => undefined,
  });
}
