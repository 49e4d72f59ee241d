import type { Context } from '../context.js';
import { setMovementParameters } from '../movement-parameters.js';
import { membersOf, withoutSkipped } from '../queries.js';
import type { Alone } from '../schedule.js';

/** Sets each character's built-in graph parameters from its control and its controller. */
export function feedParameters({ queries, skipped }: Context, dt: number, alone: Alone): void {
  const entities = withoutSkipped(membersOf(queries.driven, alone), skipped);
  // Backward, since the last that the system before worked on are still in the cache.
  for (let index = entities.length - 1; index >= 0; index--) {
    const { animator, controller } = entities[index];
    setMovementParameters(animator, controller, dt);
  }
}
