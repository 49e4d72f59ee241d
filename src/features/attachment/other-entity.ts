import type { Entity, LoadRefs, SaveRefs } from '../../core/index.js';

/** An entity that a component points at. */
export type SavedEntity = { id: number | null; kind: string };

function kindOf({ character, controller, follow }: Entity): string {
  if (follow) return 'prop';
  return character?.name ?? (controller ? 'capsule' : 'animated');
}

export function saveEntity(entity: Entity | undefined, refs: SaveRefs): SavedEntity | null {
  if (entity) refs.keep('entity', entity);
  return entity ? { id: refs.entity(entity), kind: kindOf(entity) } : null;
}

/** One character's state may come from a simulation with other ids. So it goes on with `current`, if that fits. */
export function loadEntity(
  saved: SavedEntity | null,
  refs: LoadRefs,
  current: Entity | undefined,
): Entity | undefined {
  if (!saved) return undefined;
  const numbered = refs.entity(saved.id);
  // One that was removed just before the snapshot has no id.
  if (refs.isOwn) return numbered ?? refs.kept('entity');
  if (refs.kind !== 'character' || refs.isRemote) return numbered;
  return [current, numbered].find(
    (entity) => entity && entity !== refs.owner && kindOf(entity) === saved.kind,
  );
}
