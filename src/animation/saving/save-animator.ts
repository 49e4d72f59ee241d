import type { Saved, SavedFields } from '../../common/saved.js';
import type { Action } from '../playback/action.js';
import type { Animator } from '../playback/animator.js';
import type { AnimatorEvent } from '../playback/events.js';
import { ActionArchive } from './action-archive.js';
import { saveAction } from './actions.js';
import { rigFingerprint, saveClip } from './identity.js';
import { saveMixer } from './mixers.js';
import { ANIMATOR_FORMAT, type SavedAnimator } from './saved-animator.js';

/** An animator that is never saved or loaded keeps no archive. */
export const archiveOf = (animator: Animator): ActionArchive => (animator.archive ??= new ActionArchive());

/** The actions that play, fade out, wait, or have an event that has not been taken. */
export function actionsInUse({ mixer }: Animator): Set<Action> {
  const actions = new Set<Action>();
  for (const layer of mixer.layers)
    for (const action of [...layer.actions, ...layer.queue]) actions.add(action);
  for (const event of mixer.tick.events) if (event.type === 'actionEnd') actions.add(event.action);
  return actions;
}

function saveEvent(event: AnimatorEvent): SavedFields {
  if (event.type === 'actionEnd') return { ...event, action: event.action.serial };
  if (event.type === 'stateChange') return { ...event, machine: event.machine ?? null };
  return { ...event, clip: saveClip(event.clip) satisfies Saved };
}

/**
 * All that decides later ticks, and the pose within the last, as plain data. `held` are actions that the caller will
 * look up after a load: they are saved even if they are over.
 */
export function saveAnimator(animator: Animator, held: readonly Action[] = []): SavedAnimator {
  const { clips, mixer } = animator;
  const actions = [...new Set([...actionsInUse(animator), ...held])];
  const archive = archiveOf(animator);
  for (const action of actions) archive.add(action);
  return {
    format: ANIMATOR_FORMAT,
    rig: rigFingerprint(clips.rig),
    paused: animator.paused,
    timeScale: animator.timeScale,
    parameters: animator.parameters.save(),
    nodeWeights: [...(animator.weights ?? [])],
    playing: saveMixer(mixer),
    actions: actions.map(saveAction),
    actionsStarted: animator.nextSerial,
    events: mixer.tick.events.map(saveEvent),
  };
}
