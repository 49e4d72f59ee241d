import type { Context } from '../context.js';
import { membersOf } from '../queries.js';
import type { Alone } from '../schedule.js';

/** Catches up with components that were replaced by new objects, of which miniplex tells nobody. */
export function bindComponents({ queries, components }: Context, _dt?: number, alone?: Alone): void {
  components.sync(alone);
  const entities = membersOf(queries.controlled, alone);
  for (let index = 0; index < entities.length; index++) {
    const { controller, control, transform } = entities[index];
    if (control && control !== controller.control) controller.control = control;
    if (transform && transform !== controller.transform) controller.transform = transform;
  }
}
