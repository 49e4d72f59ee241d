import { MathUtils, Quaternion, Vector3 } from 'three';
import type { Clip } from '../../../core/index.js';
import type { Move, Start } from '../move.js';
import type { Traverser } from '../traverser.js';
import { castFrom, findWall, isSameWall, OnSurface, readSpotVelocity, spot } from './surface.js';
import { kickOff } from './wall-jump.js';

// In metres and m/s, for a body of 1.8 m.
/** How far from the capsule a wall starts a run, keeps one going, and is run at. */
const [REACH, FARTHEST, GAP] = [0.2, 0.4, 0.02];
/** It needs this much air under it. */
const CLEARANCE = 0.35;
/** The slowest run, unless the character's top speed is lower still. */
const SLOWEST = 2.8;
/** It starts between these speeds of rising. */
const [FASTEST_FALL, FASTEST_RISE] = [-8, 6];
/** The least and the most that the run then rises at. */
const [LEAST_LIFT, MOST_LIFT] = [1.2, 2.4];
/** A run that could not last this many seconds does not begin. */
const SHORTEST = 0.2;
/** The cosines of the most that the stick may be off the wall's way, to start and to go on. */
const [ALONG, STILL_ALONG] = [0.55, 0.2];
/** How quickly the capsule closes with the wall, and the speed follows the stick, per second. */
const [HUG, GRIP] = [12, 4];
/** In rad/s. */
const TURN_SPEED = 10;
/** The shares of a right angle by which the body leans out, the chest leans back, and a foot turns to the wall. */
const [LEAN, UNBEND, FOOT_TURN] = [0.36, 0.2, 0.8];

const along = /* @__PURE__ */ new Vector3();
const ahead = /* @__PURE__ */ new Vector3();
const vector = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();

class WallRunState extends OnSurface {
  /** 1 with the wall on its left, and -1 on its right. */
  side = 1;
  /** Along the wall and up it, in m/s. */
  speed = 0;
  rise = 0;
}

const wayAlong = ({ controller }: Traverser, normal: Vector3, side: number): Vector3 =>
  along.crossVectors(controller.up, normal).multiplyScalar(side);

const ownClip = ({ clips }: Traverser, { side }: WallRunState): Clip | undefined =>
  side > 0 ? clips.wallRunLeft : clips.wallRunRight;

/** With no clips for walls, a character runs there as it does on the ground. */
function fastestRun({ entity: { character } }: Traverser): Clip | undefined {
  let fastest: Clip | undefined;
  for (const name of character?.roles.gaits ?? []) {
    const clip = character!.clips.get(name);
    if (!fastest || clip.motion.velocity.z > fastest.motion.velocity.z) fastest = clip;
  }
  return fastest;
}

export const wallRun: Move<WallRunState> = {
  name: 'wallRun',
  shownAs: 'wallRun',
  traits: { looksGrounded: true, fade: 0.15 },
  drawnFrom: ['normal', 'point', 'velocity', 'side'],
  yieldsTo: ['swim', 'ladders', 'dash'],
  createState: () => new WallRunState(),
  update(traverser, state, dt) {
    const { controller, stick, scale } = traverser;
    const { velocity, up } = controller;
    const duration = traverser.setting('wallRun', 'duration');
    if (traverser.wantsJump) return kickOff(traverser, state.normal, state.velocity);
    const isOver = controller.grounded || state.age > duration || traverser.wantsCrouch;
    if (isOver || !findWall(traverser, vector.copy(state.normal).negate(), FARTHEST * scale))
      return traverser.leave();
    const isBlocked =
      vector.subVectors(velocity, state.velocity).dot(wayAlong(traverser, state.normal, state.side)) <
      state.speed / 2;
    state.readSpot(traverser);
    if (isBlocked || stick.dot(wayAlong(traverser, state.normal, state.side)) < STILL_ALONG)
      return traverser.leave();

    traverser.memory.ranWall.copy(state.normal);
    state.speed = MathUtils.damp(state.speed, controller.requestedSpeed, GRIP, dt);
    // It ends about as high as it began.
    state.rise -= (2 * MOST_LIFT * Math.sqrt(scale) * dt) / duration;
    const gap = state.distanceTo(controller.position) - controller.radius - GAP * scale;
    velocity.copy(state.velocity).addScaledVector(along, state.speed).addScaledVector(up, state.rise);
    velocity.addScaledVector(state.normal, -gap * Math.min(HUG, 1 / dt));
    traverser.turnToward(along, TURN_SPEED * dt);
  },
  animation(traverser, state) {
    const clip = ownClip(traverser, state) ?? fastestRun(traverser);
    const own = clip?.motion.speed || state.speed;
    return clip && { clip: clip.name, speed: MathUtils.clamp(state.speed / own, 0.5, 2) };
  },
  draw(traverser, state, pose, stance) {
    if (ownClip(traverser, state)) return;
    state.stand(traverser, pose, stance, traverser.controller.radius, LEAN, FOOT_TURN);
    stance.bend.identity().slerp(turn.setFromUnitVectors(state.normal, traverser.controller.up), UNBEND);
  },
};

/** Whether there is air under it, and the wall is beside it and goes on `along` for `length` with nothing in the way. */
function hasRoom(traverser: Traverser, normal: Vector3, length: number): boolean {
  const { controller, build, terrain, scale } = traverser;
  const { position, up, radius } = controller;
  if (castFrom(traverser, radius, vector.copy(up).negate(), CLEARANCE * scale)) return false;
  if (castFrom(traverser, build.hips, along, length)) return false;
  if (!findWall(traverser, vector.copy(normal).negate(), FARTHEST * scale)) return false;
  // At the head, since the run rises.
  ahead.copy(position).addScaledVector(up, build.height).addScaledVector(along, length);
  return terrain.cast(ahead, vector, radius + FARTHEST * scale, spot);
}

export const startWallRun: Start = {
  option: 'wallRun',
  tryStart(traverser) {
    const { controller, memory, stick, scale, rise } = traverser;
    const { up, velocity, settings } = controller;
    const pace = Math.sqrt(scale);
    if (controller.canJump || traverser.effort === 0 || traverser.wantsCrouch) return false;
    if (rise > FASTEST_RISE * pace || rise < FASTEST_FALL * pace) return false;
    const slowest = Math.min(SLOWEST * pace, 0.6 * settings.groundMaxSpeed);
    if (controller.requestedSpeed < slowest) return false;
    for (let side = 1; side >= -1; side -= 2) {
      // The stick may point well into the wall, which is then far along a ray to its side.
      vector.crossVectors(up, stick).multiplyScalar(side).addScaledVector(stick, 0.4).normalize();
      if (!findWall(traverser, vector, FARTHEST * scale) || isSameWall(spot.normal, memory.ranWall)) continue;
      const distance = controller.position.dot(spot.normal) - spot.point.dot(spot.normal);
      if (distance > controller.radius + REACH * scale) continue;
      readSpotVelocity(traverser, vector).negate().add(velocity);
      const speed = vector.dot(wayAlong(traverser, spot.normal, side));
      const isLeaving = vector.dot(spot.normal) > speed / 4 || stick.dot(spot.normal) > STILL_ALONG;
      if (speed < slowest || stick.dot(along) < ALONG || isLeaving) continue;
      const normal = spot.normal.clone();
      if (!hasRoom(traverser, normal, speed * SHORTEST)) return false;
      const state = Object.assign(traverser.enter(wallRun), { side, speed });
      state.rise = MathUtils.clamp(rise, LEAST_LIFT * pace, MOST_LIFT * pace);
      state.normal.copy(normal);
      state.velocity.copy(velocity).addScaledVector(along, -speed);
      return true;
    }
    return false;
  },
};
