import type { Context } from '../schedule.js';

/** Points each controller at its entity's components, which the user may have replaced with new objects. */
export function bindComponents({ queries }: Context): void {
  for (const { controller, control, transform } of queries.controlled.entities) {
    if (control) controller.control = control;
    if (transform) controller.transform = transform;
  }
}
