import type { Clip } from '../../animation/clip/clip.js';
import type { Animator } from '../../animation/playback/animator.js';
import { actionsInUse } from '../../animation/saving/save-animator.js';
import type { Entity } from '../../core/components.js';
import type { EventQueue } from '../../core/events.js';

function openWindows(animator: Animator | undefined): { name: string; clip: Clip; weight: number }[] {
  return (animator?.playing ?? []).flatMap(({ clip, cursor, influence: weight }) => {
    const names = new Set(clip.windows.map(({ name }) => name));
    return [...names].filter((name) => cursor?.isOpen(name)).map((name) => ({ name, clip, weight }));
  });
}

const running = (animator: Animator | undefined): ReturnType<typeof actionsInUse> =>
  new Set([...(animator ? actionsInUse(animator) : [])].filter(({ outcome }) => !outcome));

/**
 * A replay raises no events. Call this before one, and its result after, so that the game still hears of each window
 * and action that the correction has opened or ended.
 */
export function watchForMissedEvents(events: EventQueue, entity: Entity): () => void {
  const { animator } = entity;
  let [wereOpen, wereRunning] = [openWindows(animator), running(animator)];
  return () => {
    // A change of model has already ended all that the old animator played.
    if (entity.animator !== animator) [wereOpen, wereRunning] = [[], new Set()];
    const opened = openWindows(entity.animator);
    for (const { name, clip } of wereOpen) {
      const index = opened.findIndex((window) => window.name === name && window.clip === clip);
      if (index >= 0) opened.splice(index, 1);
      else events.push('windowEnd', { entity, name, clip, interrupted: true });
    }
    for (const window of opened) events.push('windowStart', { entity, ...window });
    // A replay starts an action afresh, and the new one will raise the end.
    const clips = [...running(entity.animator)].map(({ clip }) => clip);
    for (const action of wereRunning) {
      if (action.outcome && !clips.includes(action.clip))
        events.push('actionEnd', { entity, action, outcome: action.outcome });
    }
  };
}
