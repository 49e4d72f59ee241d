import { loadFields, saveFields, type SavedFields } from '../../common/saved.js';
import type { Entity } from '../components.js';
import type { Context } from '../schedule.js';

const MODEL_OFFSET = ['position', 'quaternion', 'scale'];

/** How a character's model is shown. A ragdoll's limbs stand where the model does, so ticks depend on its offset. */
export function saveLook({ views }: Context, { animator }: Entity): SavedFields | null {
  const view = animator && views.get(animator);
  return view ? { modelOffset: saveFields(view.model, MODEL_OFFSET) } : null;
}

export function loadLook({ views }: Context, { animator }: Entity, saved: SavedFields): void {
  loadFields(views.get(animator!)!.model, MODEL_OFFSET, saved.modelOffset as SavedFields);
}
