import type { GraphDefinition } from '../animation/graph/definition.js';
import type { Graph } from '../animation/graph/graph.js';
import type { Action } from '../animation/playback/action.js';
import type { Animator } from '../animation/playback/animator.js';
import { prepareLoad } from '../animation/saving/load-animator.js';
import { actionsInUse, saveAnimator } from '../animation/saving/save-animator.js';
import type { SavedAnimator } from '../animation/saving/saved-animator.js';
import type { SavedFields } from '../common/saved.js';
import type { SnapshotLookup, SnapshotRefs } from './identity-registry.js';

/** `held` are actions that something else still reads, though they may be over. */
export function saveAnimatorOf(
  animator: Animator,
  id: number,
  held: Action[],
  refs: SnapshotRefs,
): SavedFields {
  for (const action of [...actionsInUse(animator), ...held])
    refs.keep('action', `${id} ${action.serial}`, action);
  return saveAnimator(animator, held);
}

/** Throws if the state does not fit. Otherwise it returns what loads it, into the actions that were saved. */
export function prepareAnimator(
  animator: Animator,
  id: number,
  saved: SavedFields,
  lookup: SnapshotLookup,
  graph: Graph | undefined,
  definition: GraphDefinition | undefined,
): () => void {
  const known = lookup.isOwn ? (saved as SavedAnimator).actions : [];
  const preferred = known.flatMap(({ serial }) => lookup.find<Action>('action', `${id} ${serial}`) ?? []);
  return prepareLoad(animator, saved, { preferred, graph, definition });
}
