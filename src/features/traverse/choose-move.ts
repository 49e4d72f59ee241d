import type { Move, MoveState } from './move.js';
import { endAirJump } from './moves/air-jump.js';
import { findMove, STARTS } from './moves/index.js';
import { showMove } from './show-move.js';
import type { Traverser } from './traverser.js';

/** A move may hand over to another, and that to a third, in one tick. */
const MOST_CHANGES = 3;

export const moveOf = ({ entity }: Traverser): Move | undefined => findMove(entity.movementMode?.name);

function tryStarting(traverser: Traverser, current: Move | undefined): void {
  const { front, back, radius } = traverser.controller.settings;
  const hasHands = !traverser.entity.carrying && Math.max(front, back) <= radius;
  for (const start of STARTS) {
    const isAllowed = traverser.has(start.option) && (!current || current.yieldsTo?.includes(start.option));
    if (isAllowed && (hasHands || !start.needsHands) && start.tryStart(traverser)) return;
  }
}

/** Starts, runs and ends the moves of one character, for one tick. */
export function chooseMove(traverser: Traverser, dt: number): void {
  const { controller, memory, entity } = traverser;
  traverser.readControl();
  if (entity.remote) return showMove(moveOf(traverser), entity.movementMode?.state as MoveState, dt);
  memory.dashWait = Math.max(memory.dashWait - dt, 0);
  memory.grabWait = Math.max(memory.grabWait - dt, 0);
  // A fall, a warp or a seat has outranked the move.
  if (moveOf(traverser) && controller.mover !== entity.movementMode!.name) traverser.leave();
  const isFree = controller.mover === 'default' && controller.enabled;
  if (memory.airJumps > 0 && (controller.grounded || !isFree)) endAirJump(traverser);
  if (controller.grounded) memory.recover();
  if (isFree || moveOf(traverser)) tryStarting(traverser, moveOf(traverser));

  let updated: object | undefined;
  for (let change = 0; change < MOST_CHANGES; change++) {
    const move = moveOf(traverser);
    const state = entity.movementMode?.state as MoveState;
    if (!move || state === updated) break;
    state.age += dt;
    move.update(traverser, (updated = state), dt);
  }
  if (entity.control.dash) entity.control.dash = false;
}
