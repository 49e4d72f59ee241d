import { Vector3 } from 'three';
import { closedShare } from '../../ik/index.js';
import type { Move, Start } from '../move.js';
import type { Traverser } from '../traverser.js';
import { castFrom, isSameWall, OnSurface, spot } from './surface.js';
import { kickOff } from './wall-jump.js';

/** The least that a slope's normal points up. Steeper is a wall. */
const STEEPEST = 0.26;
/** The share of gravity that friction leaves. */
const PULL = 0.45;
// In metres and m/s, for a body of 1.8 m.
/** How far the slope may drop away from the capsule, and how far down it must go on for a slide to start. */
const [FARTHEST, SHORTEST] = [0.25, 0.7];
/** How fast the stick takes it across the slope. */
const STEERING = 2.5;
/** How quickly it follows the stick, and closes with the slope, per second. */
const [GRIP, HUG] = [4, 20];
/** In rad/s. */
const TURN_SPEED = 9;
/** The share of the slope's angle by which the body leans out of it. */
const LEAN = 0.22;

const into = /* @__PURE__ */ new Vector3();
const downhill = /* @__PURE__ */ new Vector3();
const across = /* @__PURE__ */ new Vector3();
const origin = /* @__PURE__ */ new Vector3();

function isSteep({ controller: { up, settings } }: Traverser, normal: Vector3): boolean {
  return normal.dot(up) > STEEPEST && normal.dot(up) < Math.cos(settings.maxSlope);
}

function findSlope(traverser: Traverser, normal: Vector3): boolean {
  into.copy(normal).negate();
  return (
    castFrom(traverser, traverser.controller.radius, into, FARTHEST * traverser.scale) &&
    isSteep(traverser, spot.normal)
  );
}

export const slide: Move<OnSurface> = {
  name: 'slide',
  shownAs: 'slide',
  traits: {},
  drawnFrom: ['normal', 'point', 'velocity'],
  yieldsTo: ['swim', 'ladders'],
  createState: () => new OnSurface(),
  update(traverser, state, dt) {
    const { controller, stick, effort, scale } = traverser;
    const { velocity, up, gravity, radius } = controller;
    if (controller.grounded || !findSlope(traverser, state.normal)) return traverser.leave();
    state.readSpot(traverser);
    const { normal } = state;
    const outward = across.copy(normal).projectOnPlane(up).normalize();
    // One jump for each slope, or it could be climbed by jumping.
    if (traverser.wantsJump && !isSameWall(outward, traverser.memory.jumpedWall))
      return kickOff(traverser, outward, state.velocity);
    traverser.turnToward(outward, TURN_SPEED * dt);

    across.cross(up);
    velocity
      .sub(state.velocity)
      .addScaledVector(gravity, PULL * dt)
      .projectOnPlane(normal);
    const wanted = stick.dot(across) * effort * STEERING * Math.sqrt(scale);
    velocity.addScaledVector(across, (wanted - velocity.dot(across)) * closedShare(GRIP, dt));
    const excess = velocity.length() - traverser.setting('slide', 'maxSpeed');
    if (excess > 0) velocity.setLength(velocity.length() - excess * closedShare(HUG, dt));
    const gap = state.distanceTo(origin.copy(controller.position).addScaledVector(up, radius)) - radius;
    velocity.add(state.velocity).addScaledVector(normal, -Math.max(gap, 0) * Math.min(HUG, 1 / dt));
  },
  animation: ({ clips }) => clips.slide?.name,
  draw(traverser, state, pose, stance) {
    if (traverser.clips.slide) state.stand(traverser, pose, stance, traverser.controller.radius, LEAN, 1);
  },
};

export const startSlide: Start = {
  option: 'slide',
  tryStart(traverser) {
    const { controller, terrain, scale } = traverser;
    if (controller.grounded || traverser.rise > 0) return false;
    for (const { normal } of controller.contacts) {
      if (!isSteep(traverser, normal) || !findSlope(traverser, normal)) continue;
      // A bevel or the foot of a slope is over too soon to slide on.
      downhill
        .copy(controller.up)
        .negate()
        .projectOnPlane(normal)
        .setLength(SHORTEST * scale);
      origin.copy(spot.point).add(downhill).addScaledVector(normal, controller.radius);
      const goesOn = terrain.cast(origin, into, controller.radius + FARTHEST * scale, spot);
      if (!goesOn || !isSteep(traverser, spot.normal)) continue;
      traverser.enter(slide).normal.copy(normal);
      return true;
    }
    return false;
  },
};
