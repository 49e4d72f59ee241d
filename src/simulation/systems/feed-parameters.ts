import { readMovement } from '../movement-parameters.js';
import type { Context } from '../schedule.js';

/** Sets each character's built-in graph parameters from its control and its controller. */
export function feedParameters({ queries }: Context, dt: number): void {
  const { entities } = queries.driven;
  for (let index = 0; index < entities.length; index++) {
    const { animator, controller } = entities[index];
    readMovement(controller, animator.parameters.values, dt);
  }
}
