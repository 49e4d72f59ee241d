import { readMovement } from '../movement-parameters.js';
import type { Context } from '../schedule.js';

/** Sets each character's built-in graph parameters from its control and its controller. */
export function feedParameters({ queries }: Context, dt: number): void {
  for (const { animator, controller } of queries.driven.entities) {
    readMovement(controller, animator.parameters.values, dt);
  }
}
