import { Color } from 'three';
import { loadFields, saveFields, type SavedFields } from '../common/saved.js';
import type { Entity } from '../core/components.js';

const MODEL_OFFSET = ['position', 'quaternion', 'scale'];
const FLAGS = ['instanced', 'fullDetail'] as const;

/** How a character's model is shown. Plug-ins may put bodies where the model is, so ticks depend on its offset. */
export function saveRenderOptions(entity: Entity): SavedFields | null {
  const { characterView: view, instanced, fullDetail, tint } = entity;
  if (!view) return null;
  return {
    modelOffset: saveFields(view.model, MODEL_OFFSET),
    instanced: !!instanced,
    fullDetail: !!fullDetail,
    tint: tint === undefined ? null : new Color(tint).toArray(),
  };
}

export function loadRenderOptions(entity: Entity, saved: SavedFields): void {
  if (entity.characterView)
    loadFields(entity.characterView.model, MODEL_OFFSET, saved.modelOffset as SavedFields);
  for (const flag of FLAGS) {
    if (saved[flag]) entity[flag] = true;
    else if (entity[flag]) delete entity[flag];
  }
  const tint = saved.tint ? new Color().fromArray(saved.tint as number[]) : undefined;
  // A colour that has changed may be one of the user's palette, which others share.
  if (!tint) delete entity.tint;
  else if (!entity.tint || !tint.equals(entity.tint)) entity.tint = tint;
}
