import type { Animator } from '../../animation/playback/animator.js';
import type { Entity } from '../components.js';
import type { EventQueue } from '../events.js';
import type { Context } from '../context.js';
import { membersOf } from '../queries.js';
import type { Alone } from '../schedule.js';

export function takeEvents(entity: Entity, animator: Animator, queue: EventQueue): void {
  const { events } = animator.mixer.tick;
  if (events.length === 0) return;
  for (let index = 0; index < events.length; index++) {
    if (!queue.wants(events[index].type)) continue;
    const { type, ...details } = events[index];
    queue.push(type, { entity, ...details });
  }
  events.length = 0;
}

/** Queues what each animator raised, for the user's handlers and each action's `onEnd`. */
export function queueAnimatorEvents({ queries, events }: Context, _dt: number, alone: Alone): void {
  for (const entity of membersOf(queries.animated, alone)) takeEvents(entity, entity.animator, events);
}
