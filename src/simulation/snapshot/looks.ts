import { Color } from 'three';
import { loadFields, saveFields, type SavedFields } from '../../common/saved.js';
import type { Entity } from '../components.js';
import type { Context } from '../schedule.js';

const MODEL_OFFSET = ['position', 'quaternion', 'scale'];
const FLAGS = ['instanced', 'fullDetail'] as const;

/** How a character's model is shown. A ragdoll's limbs stand where the model does, so ticks depend on its offset. */
export function saveLook({ views }: Context, entity: Entity): SavedFields | null {
  const { animator, instanced, fullDetail, tint } = entity;
  const view = animator && views.get(animator);
  if (!view) return null;
  return {
    modelOffset: saveFields(view.model, MODEL_OFFSET),
    instanced: !!instanced,
    fullDetail: !!fullDetail,
    tint: tint === undefined ? null : new Color(tint).toArray(),
  };
}

export function loadLook({ views }: Context, entity: Entity, saved: SavedFields): void {
  loadFields(views.get(entity.animator!)!.model, MODEL_OFFSET, saved.modelOffset as SavedFields);
  for (const flag of FLAGS) {
    if (saved[flag]) entity[flag] = true;
    else if (entity[flag]) delete entity[flag];
  }
  const tint = saved.tint ? new Color().fromArray(saved.tint as number[]) : undefined;
  // A colour that has changed may be one of the user's palette, which others share.
  if (!tint) delete entity.tint;
  else if (!entity.tint || !tint.equals(entity.tint)) entity.tint = tint;
}
