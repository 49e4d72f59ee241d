import { toSaved, type SavedFields } from '../../common/saved.js';
import type { Action } from '../playback/action.js';
import { saveClip } from './identity.js';
import type { SavedAction } from './saved-animator.js';

/** An action's options as plain data, in one order. */
export function saveOptions({ options }: Action): SavedFields {
  const given = Object.entries(options).filter(([name, value]) => value !== undefined && name !== 'onEnd');
  const copy = (value: unknown): unknown =>
    typeof value === 'object' ? JSON.parse(JSON.stringify(value)) : value;
  given.sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(given.map(([name, value]) => [name, copy(value)])) as SavedFields;
}

export function saveAction(action: Action): SavedAction {
  return {
    serial: action.serial,
    clip: saveClip(action.clip),
    layer: action.layer,
    options: saveOptions(action),
    maskDefinition: toSaved(action.maskDefinition) as SavedFields | null,
    playback: action.save(),
    outcome: action.outcome ?? null,
    fadeOut: action.envelope,
    fadedWeight: action.opacity,
    previousFadedWeight: action.lastOpacity,
  };
}

export function loadAction(action: Action, saved: SavedAction): void {
  action.load(saved.playback);
  action.envelope = saved.fadeOut;
  action.opacity = saved.fadedWeight;
  action.lastOpacity = saved.previousFadedWeight;
  if (saved.outcome) action.settleAs(saved.outcome);
  else action.outcome = undefined;
}

/** Ends an action with no event, because a load went back to before it started. */
export function abandon(action: Action): void {
  action.influence = action.rootShare = 0;
  action.justFinished = false;
  action.cursor?.load([]);
  action.settleAs('interrupted');
}
