import type { SavedFields } from '../../common/saved.js';
import type { Clip } from '../clip/clip.js';
import { ClipNode } from '../graph/nodes/clip-node.js';
import type { Action } from '../playback/action.js';
import type { Animator } from '../playback/animator.js';
import type { AnimatorEvent } from '../playback/events.js';
import { graphFingerprint, isSavedClip, rigFingerprint } from './identity.js';
import { actionsInUse } from './save-animator.js';
import type { SavedAction, SavedAnimator, SavedClip } from './saved-animator.js';

function checkOwner({ clips: { rig }, graph }: Animator, saved: SavedAnimator): void {
  if (saved.rig !== rigFingerprint(rig)) {
    throw new Error(`The saved animation is of another skeleton than ${rig.name}. Load the same character.`);
  }
  if (saved.graph !== (graph ? graphFingerprint(graph) : null)) {
    throw new Error(
      `The saved animation is of another graph, or other clips, than ${rig.name} has. ` +
        'Give it the graph and the clips that it had when it was saved.',
    );
  }
}

function findClip({ clips }: Animator, saved: SavedClip, others: () => Clip[] = () => []): Clip {
  const fits = (clip: Clip): boolean => isSavedClip(clip, saved);
  const clip = [...clips].find(fits) ?? others().find(fits);
  if (clip) return clip;
  throw new Error(
    `The saved animation plays a clip "${saved.name}" of ${saved.duration.toFixed(3)} s, which ` +
      `${clips.rig.name} does not have, or has edited. Add it to the clips as it was when it was saved.`,
  );
}

/** The object that was saved, if it still exists, or else a new one. */
function findAction(animator: Animator, saved: SavedAction): Action {
  const options = JSON.stringify(saved.options);
  const isSame = (action: Action): boolean =>
    action.layer === saved.layer &&
    isSavedClip(action.clip, saved.clip) &&
    JSON.stringify(action.savedOptions) === options;
  return (
    animator.archive.withSerial(saved.serial).find(isSame) ??
    animator.createAction(findClip(animator, saved.clip), saved.options, saved.serial)
  );
}

function loadEvent(animator: Animator, saved: SavedFields, actions: Map<number, Action>): AnimatorEvent {
  const playedClips = (): Clip[] => [
    ...[...actions.values()].map(({ clip }) => clip),
    ...(animator.mixer.root?.list() ?? []).flatMap((node) =>
      node instanceof ClipNode ? node.playback.clip : [],
    ),
  ];
  const event: Record<string, unknown> = { ...saved };
  if (saved.type === 'actionEnd') event.action = actions.get(saved.action as number);
  else if (saved.type === 'stateChange') event.machine ??= undefined;
  else event.clip = findClip(animator, saved.clip as SavedClip, playedClips);
  return event as AnimatorEvent;
}

/**
 * Throws if the state does not fit the animator. Otherwise it returns what loads it.
 * Of actions that are alike, those in `preferred` are taken.
 */
export function prepareLoad(
  animator: Animator,
  saved: SavedAnimator,
  preferred: readonly Action[],
): () => void {
  checkOwner(animator, saved);
  const { archive, mixer } = animator;
  const inUse = actionsInUse(animator);
  for (const action of [...inUse, ...preferred]) archive.add(action);
  const actions = new Map(saved.actions.map((action) => [action.serial, findAction(animator, action)]));
  const events = saved.events.map((event) => loadEvent(animator, event, actions));

  return () => {
    for (let serial = saved.nextSerial; serial < animator.nextSerial; serial++)
      for (const action of archive.withSerial(serial)) action.abandon();
    for (const action of inUse) if (actions.get(action.serial) !== action) action.abandon();
    for (const state of saved.actions) actions.get(state.serial)!.loadAction(state);
    for (const action of actions.values()) archive.add(action);
    animator.nextSerial = saved.nextSerial;
    animator.paused = saved.paused;
    animator.timeScale = saved.timeScale;
    animator.parameters.load(saved.parameters);
    animator.replaceWeights(saved.weights);
    mixer.load(saved.mixer, actions);
    mixer.tick.events.splice(0, Infinity, ...events);
  };
}
