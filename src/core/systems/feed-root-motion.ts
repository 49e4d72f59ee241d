import type { Animator } from '../../animation/playback/animator.js';
import type { Controller } from '../../character/index.js';
import type { Context } from '../context.js';
import { membersOf } from '../queries.js';
import type { Alone } from '../schedule.js';

function applyBlocks(animator: Animator, { state, rootMotion }: Controller): void {
  const holdsFacing = animator.blockerOf('turn');
  state.blocksJump = !!animator.blockerOf('jump');
  state.blocksCrouch = !!animator.blockerOf('crouch');
  state.blocksTurn = !!holdsFacing;
  // Its own clip may turn the character, but not a turn in place that plays beneath its mask.
  if (holdsFacing?.rootShare === 0) rootMotion.yaw = 0;
}

/** Hands each character's root motion for this tick to its controller, with what its actions block. */
export function feedRootMotion({ queries }: Context, _dt: number, alone: Alone): void {
  const entities = membersOf(queries.driven, alone);
  for (let index = 0; index < entities.length; index++) {
    const { animator, controller } = entities[index];
    // As `controller.rootMotion.copy(animator.rootMotion)`, without the copy in between.
    animator.mixer.tick.writeOutput(controller.rootMotion);
    if (animator.mixer.layers.length > 0) applyBlocks(animator, controller);
  }
}
