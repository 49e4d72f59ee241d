// See `Prefetch`. Each loop is short, and reads objects that the loops before it have found. V8 keeps each number of a
// vector in a box of its own, so the first and the last are often in different cache lines.
import { endOfRun } from '../../common/prefetch.js';
import type { Controller } from '../controller.js';
import { PLANES, type Clearings } from './clearing.js';

const DOUBLES_PER_CACHE_LINE = 8;
/** Most clearings have six planes: a box's four rims, and one above and one below its face. */
const USUAL_PLANES_END = PLANES + 6 * 4;

/** Takes what was read, or an engine would leave the reads out. */
const sink = new Float64Array(1);

export function prefetchMove(controllers: readonly Controller[], start: number): void {
  const end = endOfRun(controllers, start);
  if (end === start) return;
  let sum = 0;
  for (let index = start; index < end; index++) {
    const { state, tuning, body, control } = controllers[index];
    sum += state.serial + tuning.groundMaxSpeed + body.handle + control.move.x + control.move.z;
  }
  // Asked only to load the entity and its animator, which movement reaches through this call.
  for (let index = start; index < end; index++) if (controllers[index].isBlocked?.('turn')) sum++;
  for (let index = start; index < end; index++) {
    const { velocity, up, ground } = controllers[index];
    sum += velocity.x + velocity.z + up.x + up.z + ground.velocity.x + ground.velocity.z;
  }
  for (let index = start; index < end; index++) {
    const { position, rotation } = controllers[index].transform;
    sum += position.x + position.z + rotation.x + rotation.w;
  }
  for (let index = start; index < end; index++) {
    const { translation, yaw, weight, steering } = controllers[index].rootMotion;
    sum += translation.x + translation.z + yaw + weight + steering;
  }
  for (let index = start; index < end; index++) {
    const { gravity, coyoteTime, collisionGroups, rootMotionSharpness } = controllers[index].tuning;
    sum += gravity.x + gravity.z + coyoteTime + collisionGroups + rootMotionSharpness;
  }
  for (let index = start; index < end; index++) {
    const { padding, coyoteLeft, collisionGroups, position, rotation } = controllers[index].state;
    sum += padding + coyoteLeft + collisionGroups + position.x + position.z + rotation.x + rotation.w;
  }
  for (let index = start; index < end; index++) {
    const { gravity, shove, inputVelocity, gravityGain } = controllers[index].state;
    sum += gravity.x + gravity.z + shove.x + shove.z + inputVelocity.x + inputVelocity.z + gravityGain.y;
  }
  for (let index = start; index < end; index++) {
    const { bodyPosition, bodyRotation, shortfall } = controllers[index].state;
    sum += bodyPosition.x + bodyPosition.z + bodyRotation.x + bodyRotation.w + shortfall.x + shortfall.z;
  }
  sink[0] = sum;
}

export function prefetchSolve(controllers: readonly Controller[], start: number, clearings: Clearings): void {
  const end = endOfRun(controllers, start);
  if (end === start) return;
  const { bounds, spans } = controllers[start].world.solver.surfaces.characters.grid;
  let sum = 0;
  for (let index = start; index < end; index++) {
    const { state, surface, control, velocity } = controllers[index];
    sum += state.stepSmoothingOffset + state.loadSpeed + surface.gridId + +control.jump + velocity.y;
  }
  for (let index = start; index < end; index++) {
    const controller = controllers[index];
    if (controller.state.removed) continue;
    sum += bounds[controller.surface.gridId * 6] + spans[controller.surface.gridId * 6];
    const { rows, row } = clearings.open(controller);
    for (let at = 0; at < USUAL_PLANES_END; at += DOUBLES_PER_CACHE_LINE) sum += rows[row + at];
  }
  for (let index = start; index < end; index++) {
    const { position, rotation } = controllers[index].transform;
    const { point } = controllers[index].ground;
    sum += position.x + position.z + rotation.x + rotation.w + point.x + point.z;
  }
  for (let index = start; index < end; index++) {
    const { position, rotation, shortfall } = controllers[index].state;
    sum += position.x + position.z + rotation.x + rotation.w + shortfall.x + shortfall.z;
  }
  for (let index = start; index < end; index++) {
    const { bodyPosition, bodyRotation } = controllers[index].state;
    sum += bodyPosition.x + bodyPosition.z + bodyRotation.x + bodyRotation.w;
  }
  sink[0] = sum;
}
