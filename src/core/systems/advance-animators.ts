import type { Audience } from '../../animation/playback/tick.js';
import type { Context } from '../context.js';
import { membersOf, withoutSkipped } from '../queries.js';
import type { Alone } from '../schedule.js';

const audience: Audience = { footstep: true, clipEvent: true, windowStart: true, windowEnd: true };

/** Moves every animator's clocks, states and fades on. No pose is sampled. */
export function advanceAnimators(context: Context, dt: number, alone: Alone): void {
  const { queries, events, skipped, prefetch } = context;
  audience.footstep = events.wants('footstep');
  audience.clipEvent = events.wants('clipEvent');
  audience.windowStart = events.wants('windowStart');
  audience.windowEnd = events.wants('windowEnd');
  const entities = withoutSkipped(membersOf(queries.animated, alone), skipped);
  for (let index = 0; index < entities.length; index++) {
    prefetch?.animators(entities, index);
    entities[index].animator.tick(dt, audience);
  }
}
