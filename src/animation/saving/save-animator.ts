import type { Saved, SavedFields } from '../../common/saved.js';
import type { Action } from '../playback/action.js';
import type { Animator } from '../playback/animator.js';
import type { AnimatorEvent } from '../playback/events.js';
import { graphFingerprint, rigFingerprint, saveClip } from './identity.js';
import type { SavedAnimator } from './saved-animator.js';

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

export function saveAnimator(animator: Animator, held: readonly Action[]): SavedAnimator {
  const { archive, clips, graph, mixer } = animator;
  const actions = [...new Set([...actionsInUse(animator), ...held])];
  for (const action of actions) archive.add(action);
  return {
    rig: rigFingerprint(clips.rig),
    graph: graph ? graphFingerprint(graph) : null,
    paused: animator.paused,
    timeScale: animator.timeScale,
    parameters: animator.parameters.save(),
    weights: [...(animator.weights ?? [])],
    mixer: mixer.save(),
    actions: actions.map((action) => action.saveAction()),
    nextSerial: animator.nextSerial,
    events: mixer.tick.events.map(saveEvent),
  };
}
