import type { Action } from '../../animation/playback/action.js';
import type { Animator } from '../../animation/playback/animator.js';
import type { SavedAnimator } from '../../animation/saving/saved-animator.js';
import { actionsInUse } from '../../animation/saving/save-animator.js';
import type { SavedFields } from '../../common/saved.js';
import type { Lookup, Page } from './roster.js';

/** `held` are actions that something else still reads, though they may be over. */
export function saveAnimator(animator: Animator, id: number, held: Action[], page: Page): SavedFields {
  for (const action of [...actionsInUse(animator), ...held])
    page.keep('action', `${id} ${action.serial}`, action);
  return animator.save(held);
}

/** Throws if the state does not fit. Otherwise it returns what loads it, into the actions that were saved. */
export function prepareAnimator(
  animator: Animator,
  id: number,
  saved: SavedFields,
  lookup: Lookup,
): () => void {
  const known = lookup.isOwn ? (saved as SavedAnimator).actions : [];
  const actions = known.flatMap(({ serial }) => lookup.find<Action>('action', `${id} ${serial}`) ?? []);
  return animator.prepareLoad(saved, actions);
}
