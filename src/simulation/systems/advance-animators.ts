import { EVERYONE, type Audience } from '../../animation/playback/tick.js';
import type { Context } from '../schedule.js';

const audience: Audience = { ...EVERYONE };

/** Moves every animator's clocks, states and fades on. No pose is sampled. */
export function advanceAnimators({ queries, events }: Context, dt: number): void {
  audience.footstep = events.isHeard('footstep');
  audience.clipEvent = events.isHeard('clipEvent');
  audience.windowStart = events.isHeard('windowStart');
  audience.windowEnd = events.isHeard('windowEnd');
  const { entities } = queries.animated;
  for (let index = 0; index < entities.length; index++) entities[index].animator.tick(dt, audience);
}
