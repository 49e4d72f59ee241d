import type { Context } from '../schedule.js';

/** Reads each ragdoll's limbs back, and gives back the control that `holdFallenStill` took away. */
export function trackRagdolls({ queries }: Context): void {
  for (const { ragdoll, controller, control } of queries.ragdolls) {
    if (control) controller.control = control;
    ragdoll.afterPhysics();
  }
}
