import type { Context } from '../schedule.js';

/** Moves every animator's clocks, states and fades on. No pose is sampled. */
export function advanceAnimators({ queries }: Context, dt: number): void {
  for (const { animator } of queries.animated.entities) animator.tick(dt);
}
