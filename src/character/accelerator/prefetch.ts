// See `Prefetch`. Each loop is short, and reads objects that the loops before it have found.
import { endOfRun } from '../../common/prefetch.js';
import type { Controller } from '../controller.js';

/** Takes what was read, or an engine would leave the reads out. */
const sink = new Float64Array(1);

export function prefetchMove(controllers: readonly Controller[], start: number): void {
  const end = endOfRun(controllers, start);
  if (end === start) return;
  let sum = 0;
  for (let index = start; index < end; index++) {
    const { state, tuning, body, control } = controllers[index];
    sum += state.serial + tuning.groundMaxSpeed + body.handle + control.move.x;
  }
  for (let index = start; index < end; index++) {
    const { velocity, up, transform, ground } = controllers[index];
    sum += velocity.x + up.x + transform.position.x + transform.rotation.x + ground.velocity.x;
  }
  for (let index = start; index < end; index++) {
    const { rootMotion, tuning, state } = controllers[index];
    sum += rootMotion.translation.x + tuning.gravity.x + tuning.coyoteTime + state.padding + state.coyoteLeft;
  }
  for (let index = start; index < end; index++) {
    const { position, rotation, gravity, shove } = controllers[index].state;
    sum += position.x + rotation.x + gravity.x + shove.x;
  }
  for (let index = start; index < end; index++) {
    const { inputVelocity, gravityGain, bodyPosition, bodyRotation, shortfall } = controllers[index].state;
    sum += inputVelocity.x + gravityGain.x + bodyPosition.x + bodyRotation.x + shortfall.x;
  }
  sink[0] = sum;
}

export function prefetchSolve(controllers: readonly Controller[], start: number): void {
  const end = endOfRun(controllers, start);
  if (end === start) return;
  let sum = 0;
  for (let index = start; index < end; index++) {
    const { state, surface, control, velocity } = controllers[index];
    sum += state.stepSmoothingOffset + state.loadSpeed + surface.gridId + +control.jump + velocity.x;
  }
  for (let index = start; index < end; index++) {
    const { transform, ground, state } = controllers[index];
    sum += transform.position.x + transform.rotation.x + ground.point.x + state.position.x;
  }
  for (let index = start; index < end; index++) {
    const { rotation, bodyPosition, bodyRotation, shortfall } = controllers[index].state;
    sum += rotation.x + bodyPosition.x + bodyRotation.x + shortfall.x;
  }
  sink[0] = sum;
}
