import type { Context } from '../context.js';
import { membersOf, withoutSkipped } from '../queries.js';
import type { Alone } from '../schedule.js';

/** Hands each character's root motion for this tick to its controller. */
export function feedRootMotion({ queries, skipped }: Context, _dt: number, alone: Alone): void {
  const entities = withoutSkipped(membersOf(queries.driven, alone), skipped);
  // Backward, since the last that the system before worked on are still in the cache.
  for (let index = entities.length - 1; index >= 0; index--) {
    const { animator, controller } = entities[index];
    // As `controller.rootMotion.copy(animator.rootMotion)`, without the copy in between.
    animator.mixer.tick.writeOutput(controller.rootMotion);
    // An action that blocks turning may turn the character itself, but a turn in place beneath its mask may not.
    if (controller.rootMotion.yaw !== 0 && animator.blockerOf('turn')?.rootShare === 0)
      controller.rootMotion.yaw = 0;
  }
}
