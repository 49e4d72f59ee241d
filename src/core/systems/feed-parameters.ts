import type { Context } from '../context.js';
import { setMovementParameters } from '../movement-parameters.js';
import { membersOf, withoutSkipped } from '../queries.js';
import type { Alone } from '../schedule.js';

/** Sets each character's built-in graph parameters from its control and its controller. */
export function feedParameters({ queries, skipped, prefetch }: Context, dt: number, alone: Alone): void {
  const entities = withoutSkipped(membersOf(queries.driven, alone), skipped);
  for (let index = 0; index < entities.length; index++) {
    prefetch?.parameters(entities, index);
    const { animator, controller } = entities[index];
    setMovementParameters(animator, controller, dt);
  }
}
