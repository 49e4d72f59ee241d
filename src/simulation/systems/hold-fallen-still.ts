import { Vector3 } from 'three';
import { BUILT_IN_SLOT } from '../../animation/graph/parameters.js';
import type { Control } from '../../character/index.js';
import type { Context } from '../schedule.js';

const STILL: Control = { move: /* @__PURE__ */ new Vector3(), jump: false };

/** Has a character that is down, or getting up, ignore its control, and its graph idle. `control` stays the user's. */
export function holdFallenStill({ queries }: Context): void {
  for (const { ragdoll, controller, animator } of queries.ragdolls.entities) {
    if (ragdoll.state === 'standing') continue;
    controller.control.jump = false;
    controller.control = STILL;
    const { values } = animator.parameters;
    values[BUILT_IN_SLOT.speed] = values[BUILT_IN_SLOT.velocityX] = values[BUILT_IN_SLOT.velocityZ] = 0;
    values[BUILT_IN_SLOT.turn] = 0;
    if (ragdoll.state === 'gettingUp') continue;
    values[BUILT_IN_SLOT.airTime] = values[BUILT_IN_SLOT.verticalSpeed] = 0;
    values[BUILT_IN_SLOT.grounded] = 1;
  }
}
