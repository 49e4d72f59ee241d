import type { Capsule, Entity } from './components.js';
import type { Context } from './context.js';
import { STAGES } from './schedule.js';

/** Throws unless the character can be saved, restored and stepped alone. Returns its id. */
export function checkPredictable(method: string, { ids }: Context, entity: Entity): number {
  const id = ids.of(entity);
  if (id === undefined || !entity.controller || entity.controller.removed)
    throw new TypeError(`${method}() got no character of this simulation. Give the result of sim.spawn().`);
  for (const { whyUnpredictable } of entity.controller.takeovers)
    if (whyUnpredictable) throw new Error(`${method}() got a character that ${whyUnpredictable}`);
  return id;
}

/** Runs the schedule's predicted systems on one character. */
export function stepCharacter(context: Context, entity: Entity & Capsule, raisesEvents: boolean): void {
  checkPredictable('stepCharacter', context, entity);
  const { events, schedule, clock } = context;
  const others = events.takeOthers(entity);
  events.isMuted = !raisesEvents;
  try {
    for (const stage of STAGES) schedule.run(stage, context, clock.dt, entity, undefined);
  } finally {
    events.isMuted = false;
    events.pending.unshift(...others);
  }
}
