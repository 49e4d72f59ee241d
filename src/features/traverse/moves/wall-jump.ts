import { Vector3 } from 'three';
import type { Move, Start } from '../move.js';
import type { Traverser } from '../traverser.js';
import { findWall, isSameWall, readSpotVelocity, spot } from './surface.js';

/** Seconds for which the stick cannot steer, or it would take the character straight back to the wall. */
const FLIGHT = 0.28;
/** How far from the capsule a wall can be kicked, in metres for a body of 1.8 m. */
const REACH = 0.2;
/** In rad/s. */
const TURN_SPEED = 14;

const direction = /* @__PURE__ */ new Vector3();
const wallVelocity = /* @__PURE__ */ new Vector3();

/** The first moments of a jump off a wall, a slope, a ladder or a ledge. */
export const wallJump: Move<{ age: number; direction: Vector3 }> = {
  name: 'wallJump',
  shownAs: 'wallJump',
  traits: {},
  yieldsTo: ['swim', 'ladders', 'ledges', 'wallRun', 'wallJump', 'dash'],
  createState: () => ({ age: 0, direction: new Vector3() }),
  update(traverser, state, dt) {
    const { velocity, gravity, grounded } = traverser.controller;
    if (grounded) return traverser.leave();
    // A mode's velocity is the mean over its tick, so half a tick's gravity at each end makes it as high as any jump.
    const isOver = state.age > FLIGHT;
    velocity.addScaledVector(gravity, isOver || state.age === dt ? dt / 2 : dt);
    if (isOver) return traverser.leave();
    traverser.turnToward(state.direction, TURN_SPEED * dt);
  },
};

/** Jumps away along a level `normal`, and keeps the speed along the wall. `carried` is the wall's velocity. */
export function kickOff(traverser: Traverser, normal: Vector3, carried: Vector3): void {
  const { controller, memory } = traverser;
  const { velocity, up, baseVelocity } = controller;
  traverser.consumeJump();
  memory.jumpedWall.copy(normal);
  velocity.sub(carried).projectOnPlane(up).projectOnPlane(normal);
  velocity.addScaledVector(normal, traverser.setting('wallJump', 'pushSpeed'));
  traverser
    .enter(wallJump)
    .direction.copy(velocity.lengthSq() > 0 ? velocity : normal)
    .normalize();
  controller.jump();
  velocity.add(carried).addScaledVector(up, -baseVelocity.dot(up));
}

export const startWallJump: Start = {
  option: 'wallJump',
  tryStart(traverser) {
    const { controller, memory } = traverser;
    if (!traverser.wantsJump || controller.canJump) return false;
    for (let quarter = 0; quarter < 4; quarter++) {
      direction.copy(traverser.heading).applyAxisAngle(controller.up, (quarter * Math.PI) / 2);
      // A wall between two of the rays is this much farther along them.
      const gap = Math.SQRT2 * (controller.radius + REACH * traverser.scale) - controller.radius;
      if (!findWall(traverser, direction, gap) || isSameWall(spot.normal, memory.jumpedWall)) continue;
      const distance = controller.position.dot(spot.normal) - spot.point.dot(spot.normal);
      if (distance > controller.radius + REACH * traverser.scale) continue;
      kickOff(traverser, spot.normal, readSpotVelocity(traverser, wallVelocity));
      return true;
    }
    return false;
  },
};
