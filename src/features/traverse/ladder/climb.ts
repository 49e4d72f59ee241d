import { MathUtils, Vector3 } from 'three';
import { RootDelta, sweepCapsule } from '../../../core/index.js';
import type { Move } from '../move.js';
import { spot } from '../moves/surface.js';
import { floatDepth } from '../moves/wade.js';
import { kickOff } from '../moves/wall-jump.js';
import type { Traverser } from '../traverser.js';
import { drawLadder, drawLadderTop, DRAWN_FROM } from './draw-ladder.js';
import { nextRest, type Route } from './route.js';
import { LadderState, TOP_END, TOP_START } from './state.js';

// In metres and m/s, for a body of 1.8 m.
/** With no clip that rises. */
const USUAL_SPEED = 1.2;
/** How far under the last rung, and over it, the floor at the top may be. */
export const [FLOOR_UNDER, FLOOR_OVER] = [1.4, 0.6];
/** A capsule that is this far behind its place has met something. */
const BLOCKED = 0.01;
/** The share of its mean speed that a climb keeps through a pause in its clip. */
const SLOWEST = 0.4;
/** Short legs hurry their clip by up to this much, toward the usual speed over this much. */
const MOST_HURRY = 2;
/** The share of its speed that the lightest push of the stick gets. */
const LEAST_EFFORT = 0.6;
/** The cosine of the most that the stick may be off the ladder's way. */
const MEANT = 0.3;
/** Seconds in which a slide gets to its top speed, stops, and gets its hands to the rails. */
const [SLIDE_START, SLIDE_STOP, TO_RAILS] = [0.4, 0.15, 0.14];
/** It starts down from the top once it has this little left to turn, as a cosine. */
const TURNED = 0.5;

const delta = /* @__PURE__ */ new RootDelta();
const outward = /* @__PURE__ */ new Vector3();
const vector = /* @__PURE__ */ new Vector3();

/** The cycles that a tick makes. The clip's root motion gives the speed, and its surges. */
function climbRate(traverser: Traverser, { rise }: Route, cycle: number, dt: number): number {
  const clip = traverser.clips.ladder;
  const pace = traverser.setting('ladders', 'pace');
  const mean = clip ? clip.motion.total.translation.y / clip.duration : 0;
  const usual = USUAL_SPEED * Math.sqrt(traverser.scale);
  if (!clip || !(mean > 0)) return (pace * usual * dt) / rise;
  const time = MathUtils.euclideanModulo(cycle, 1) * clip.duration;
  const climbed = Math.max(clip.motion.between(time, time + dt, delta).translation.y, SLOWEST * mean * dt);
  return (pace * MathUtils.clamp(usual / (MOST_HURRY * mean), 1, MOST_HURRY) * climbed) / rise;
}

/** Looks for somewhere to stand beyond the top. If there is, it fills in `top` and `topStep`. */
function findTop(traverser: Traverser, state: LadderState, route: Route): boolean {
  const { controller, terrain, scale } = traverser;
  const { up, radius } = controller;
  const beyond = route.rungs.halfDepth + radius;
  const near = route.rungBeside(state.place) + route.handLead + (FLOOR_UNDER * scale) / route.rungs.spacing;
  if (near < route.lastRung) return false;
  // The ladder may stand off its wall, and the floor then starts farther in.
  for (let farther = 0; farther <= 2; farther++) {
    route.rungAt(route.lastRung, vector).addScaledVector(route.outward, -beyond - (farther * radius) / 2);
    if (!terrain.ground(state.toWorld(vector), FLOOR_OVER * scale, FLOOR_UNDER * scale, spot)) continue;
    setTop(state, route, state.toLocal(vector.copy(spot.point)));
    if (state.beyondTop(state.cycle) < TOP_START && state.cycle < route.lastCycle) return false;
    const low = spot.point.clone().addScaledVector(up, radius / 2);
    const hasRoom = !sweepCapsule(controller, low, vector.copy(low).addScaledVector(up, radius / 4));
    const chest = spot.point.clone().addScaledVector(up, controller.height - radius);
    const isOpen = !terrain.cast(
      chest,
      outward,
      beyond + (farther * radius) / 2 - 2 * route.rungs.halfDepth - 0.02,
      spot,
    );
    if (hasRoom && isOpen && !terrain.cast(low, up, controller.height - radius / 2, spot)) return true;
  }
  return false;
}

/** `top` is in the ladder's frame. */
export function setTop(state: LadderState, route: Route, top: Vector3): void {
  const rung = route.rungBeside(state.top.copy(top)) - 0.4 * Math.min(route.rungsPerCycle, 1);
  state.topStep = 2 * Math.floor(rung / route.rungsPerCycle);
  while (route.rungOfStep(state.topStep) < rung) state.topStep++;
}

export function placeOnRungs(
  { controller }: Traverser,
  state: LadderState,
  route: Route,
  cycle = state.cycle,
): void {
  route.baseAt(cycle, state.place).addScaledVector(route.outward, route.standOff(controller.radius));
  state.facing.copy(route.outward).negate();
}

/** The capsule goes up before it goes across, while the drawn body does both at once. */
export function placeOverTop(traverser: Traverser, state: LadderState, route: Route): void {
  const { up } = route.rungs;
  const beyond = state.beyondTop(state.cycle);
  placeOnRungs(traverser, state, route, state.topStep / 2 + TOP_START);
  const rise = vector.subVectors(state.top, state.place).dot(up);
  const share = MathUtils.clamp(MathUtils.inverseLerp(TOP_START, -0.1, beyond), 0, 1);
  state.place.addScaledVector(vector.addScaledVector(up, -rise), MathUtils.smoothstep(beyond, -0.3, TOP_END));
  state.place.addScaledVector(up, rise * share * (1 + share * (1 - share)));
}

function switchTo(traverser: Traverser, move: Move<LadderState>, from: LadderState, route: Route): void {
  const state = traverser.enter(move).copy(from);
  if (move === ladderTop) placeOverTop(traverser, state, route);
  else placeOnRungs(traverser, state, route);
  state.toLocal(state.slack.copy(traverser.controller.position)).sub(state.place);
}

/** The cycles that it goes on this tick. With the stick let go, it goes on until all four limbs hold. */
function advance(traverser: Traverser, state: LadderState, route: Route, push: number, dt: number): number {
  const slides = traverser.wantsCrouch;
  const fastest = traverser.setting('ladders', 'slideSpeed');
  state.slideSpeed = MathUtils.clamp(
    state.slideSpeed + (fastest * dt) / (slides ? SLIDE_START : -SLIDE_STOP),
    0,
    fastest,
  );
  state.onRails = MathUtils.clamp(state.onRails + (state.slideSpeed > 0 ? dt : -dt) / TO_RAILS, 0, 1);
  if (push !== 0 || slides) state.direction = slides ? -1 : push;
  if (state.slideSpeed > 0) return (-state.slideSpeed * dt) / route.rise;
  const rate = climbRate(traverser, route, state.cycle, dt);
  if (push !== 0) return push * rate * Math.max(traverser.effort, LEAST_EFFORT);
  return MathUtils.clamp(nextRest(state.cycle, state.direction) - state.cycle, -rate, rate);
}

export const ladder: Move<LadderState> = {
  name: 'ladder',
  shownAs: 'ladder',
  traits: { ignoresControl: true, looksGrounded: true },
  drawnFrom: DRAWN_FROM,
  createState: () => new LadderState(),
  update(traverser, state, dt) {
    const { controller, scale } = traverser;
    const route = state.route(traverser);
    if (!route || state.isTornAway(traverser, dt)) return state.letGo(traverser);
    state.turnToWorld(outward.copy(route.outward)).projectOnPlane(controller.up).normalize();
    traverser.memory.recover();
    if (traverser.wantsJump && state.age > dt) {
      state.letGo(traverser);
      return kickOff(traverser, outward, state.velocity);
    }
    const inward = -traverser.stick.dot(outward);
    state.previousCycle = state.cycle;
    state.previousOnRails = state.onRails;
    const step = advance(traverser, state, route, Math.abs(inward) > MEANT ? Math.sign(inward) : 0, dt);
    const isOut =
      route.rungBeside(state.place) < -2 * Math.max(route.rungsPerCycle, 1) ||
      traverser.depth > floatDepth(traverser);
    if (step < 0 && (controller.grounded || isOut)) return state.letGo(traverser);
    if (step > 0 && findTop(traverser, state, route)) {
      state.direction = 1;
      return switchTo(traverser, ladderTop, state, route);
    }
    const isBlocked =
      Math.sign(step) * state.lag(traverser, vector, state.age - dt).dot(controller.up) > BLOCKED * scale;
    if (!isBlocked) state.cycle = Math.min(state.cycle + step, Math.max(route.lastCycle, state.cycle));
    placeOnRungs(traverser, state, route);
  },
  follow: (traverser, state, dt) => state.followLadder(traverser, dt),
  animation({ clips: { ladder: clip } }, { cycle, onRails }) {
    if (!clip) return undefined;
    return onRails > 0
      ? { clip: clip.name, speed: 0 }
      : { clip: clip.name, phase: MathUtils.euclideanModulo(cycle, 1) };
  },
  draw: drawLadder,
};

/** Gets off at the top, or on. It carries the capsule, which is wider than the gap between two rails. */
export const ladderTop: Move<LadderState> = {
  name: 'ladderTop',
  shownAs: 'ladder',
  traits: { ignoresControl: true, looksGrounded: true, carries: true },
  drawnFrom: DRAWN_FROM,
  createState: () => new LadderState(),
  update(traverser, state, dt) {
    const route = state.route(traverser);
    if (!route || (state.direction > 0 && state.topShare === 1)) return state.letGo(traverser);
    if (state.direction < 0 && state.topShare === 0) return switchTo(traverser, ladder, state, route);
    state.previousCycle = state.cycle;
    state.previousOnRails = state.onRails = 0;
    const hasTurned = state.turnToWorld(vector.copy(state.facing)).dot(traverser.facing) > TURNED;
    const step = hasTurned ? state.direction * climbRate(traverser, route, state.cycle, dt) : 0;
    state.cycle = Math.min(state.cycle + step, state.topStep / 2 + TOP_END + 1e-9);
    placeOverTop(traverser, state, route);
  },
  follow: (traverser, state, dt) => state.followLadder(traverser, dt),
  animation: ({ clips: { ladderTop: clip } }, { topShare }) =>
    clip && { clip: clip.name, loop: false, phase: topShare },
  draw: drawLadderTop,
};
