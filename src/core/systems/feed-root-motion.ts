import type { Context } from '../context.js';
import { membersOf } from '../queries.js';
import type { Alone } from '../schedule.js';

/** Hands each character's root motion for this tick to its controller. */
export function feedRootMotion({ queries }: Context, _dt: number, alone: Alone): void {
  const entities = membersOf(queries.driven, alone);
  for (let index = 0; index < entities.length; index++) {
    const { animator, controller } = entities[index];
    // As `controller.rootMotion.copy(animator.rootMotion)`, without the copy in between.
    animator.mixer.tick.writeOutput(controller.rootMotion);
    // An action that blocks turning may turn the character itself, but a turn in place beneath its mask may not.
    if (controller.rootMotion.yaw !== 0 && animator.blockerOf('turn')?.rootShare === 0)
      controller.rootMotion.yaw = 0;
  }
}
