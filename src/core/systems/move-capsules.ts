import type { Context } from '../context.js';
import type { Alone } from '../schedule.js';

/** Grounds new characters, so that whatever writes `control` sees the truth. */
export function beginTick({ controllers }: Context, _dt: number, alone: Alone): void {
  if (alone) controllers.beginAlone(alone.controller);
  else controllers.beginTick();
}

/** Has whatever moves each character decide its velocity. */
export function applyMovement({ controllers }: Context, dt: number, alone: Alone): void {
  if (alone) controllers.moveAlone(alone.controller, dt);
  else controllers.move(dt);
}

/** Carries, moves and grounds each character. */
export function solveCapsules({ controllers }: Context, dt: number, alone: Alone): void {
  if (alone) controllers.solveAlone(alone.controller, dt);
  else controllers.solve(dt);
}
