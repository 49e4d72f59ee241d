import { MathUtils, Vector3 } from 'three';
import { TIME_TOLERANCE } from '../../../core/index.js';
import { Hold } from '../hold.js';
import type { Move, Start } from '../move.js';
import { kickOff } from '../moves/wall-jump.js';
import type { Traverser } from '../traverser.js';
import { climbOnto } from './climb-onto.js';
import { drawHang } from './draw-hang.js';
import { findGrasp, Grasp, hangHeight, reachAlong } from './grasp.js';
import { EDGE_STEP, touchEdge } from './walk-edge.js';

// In metres and m/s, for a body of 1.8 m.
/** How far under the hands and over them an edge is caught. */
const [UNDER_HANDS, OVER_HANDS] = [0.25, 0.12];
/** It catches nothing while it rises faster than this. */
const SLOW_RISE = 1;
/** One stride, as a share of the arm's length. */
const STRIDE = 0.6;
/** Seconds for which the stick must point at the wall or away from it, to pull up or to drop. */
const INSISTING = 0.3;
/** The cosine of the most that the stick may be off a direction to mean it. */
const MEANT = 0.7;
/** Seconds for which the ledge may be unseen, as everything is on the first tick after a game is loaded. */
const UNSEEN = 0.05;

const outward = /* @__PURE__ */ new Vector3();
const left = /* @__PURE__ */ new Vector3();
const middle = { point: /* @__PURE__ */ new Vector3(), normal: /* @__PURE__ */ new Vector3() };

export class HangState extends Hold {
  /** A stride goes from one to the other. At rest, `progress` is 1. */
  readonly from = new Grasp();
  readonly to = new Grasp();
  readonly bulge = new Vector3();
  progress = 1;
  previousProgress = 1;
  /** The share of the stride that a tick makes. */
  pace = 0;
  /** 1 to its left, -1 to its right, or 0 at rest. */
  side = 0;
  /** The stick that began the shimmy. While it is held there, the shimmy goes on round corners. */
  readonly shimmyStick = new Vector3();
  /** Seconds for which the stick has pointed at the wall, or if negative, away from it. */
  pushed = 0;
  unseen = 0;

  /** Where the capsule's feet are at a share of the stride, and the way from the wall to them. */
  bodyAt(progress: number, place: Vector3, normal: Vector3): void {
    const { from, to } = this;
    const share = (progress + MathUtils.smoothstep(progress, 0, 1)) / 2;
    place
      .lerpVectors(from.body.point, to.body.point, share)
      .addScaledVector(this.bulge, 4 * share * (1 - share));
    normal.lerpVectors(from.body.normal, to.body.normal, share).normalize();
  }
}

function wantedSide({ stick, controller }: Traverser, state: HangState): number {
  if (state.side !== 0 && stick.dot(state.shimmyStick) > 0.9) return state.side;
  const sideways = stick.dot(left.crossVectors(outward, controller.up));
  state.shimmyStick.copy(stick);
  return Math.abs(sideways) > MEANT ? Math.sign(sideways) : 0;
}

/** Plans the next stride. Returns false at the end of the ledge, or where something is in the way. */
function stride(traverser: Traverser, state: HangState, dt: number): boolean {
  const { scale, build, effort } = traverser;
  const steps = Math.max(Math.round((STRIDE * build.arm) / (EDGE_STEP * scale)), 2);
  const reach = reachAlong(traverser, middle, state.side, steps);
  if (!reach) return false;
  state.from.copy(state.to);
  state.to.copy(reach.grasp).toLocal(state);
  state.turnToLocal(state.bulge.copy(reach.bulge));
  const length = Math.max(state.from.body.point.distanceTo(state.to.body.point), 0.75 * STRIDE * build.arm);
  const speed = traverser.setting('ledges', 'shimmySpeed') * Math.max(effort, 0.75);
  state.pace = 1 / Math.ceil(length / (speed * dt));
  state.progress = 0;
  return true;
}

/** Pulls up, drops or leaps if it is asked to. Returns whether it did. */
function tryLeaving(traverser: Traverser, state: HangState, dt: number): boolean {
  const { stick, wantsJump, scale } = traverser;
  const inward = state.side === 0 ? -stick.dot(outward) : 0;
  const push = Math.abs(inward) > MEANT ? Math.sign(inward) : 0;
  state.pushed = Math.sign(state.pushed) === -push || push === 0 ? 0 : state.pushed + push * dt;
  const leaps = wantsJump && stick.dot(outward) > MEANT;
  if (leaps || traverser.wantsCrouch || state.pushed < -INSISTING) {
    state.letGo(traverser);
    if (leaps) kickOff(traverser, outward, state.velocity);
    return true;
  }
  if (!wantsJump && state.pushed < INSISTING) return false;
  traverser.consumeJump();
  const height = hangHeight(traverser);
  const range = 2 * UNDER_HANDS * scale;
  state.pushed = 0;
  traverser.controller.velocity.copy(state.velocity);
  return climbOnto(traverser, height - range, height + range, 'pullUp', left.copy(outward).negate());
}

export const hang: Move<HangState> = {
  name: 'hang',
  shownAs: 'hang',
  traits: { ignoresControl: true, looksGrounded: true, fade: 0.16 },
  drawnFrom: ['position', 'rotation', 'from', 'to', 'bulge', 'side', 'progress', 'pace'],
  coast: (state) => void (state.progress = Math.min(state.progress + state.pace, 1)),
  createState: () => new HangState(),
  update(traverser, state, dt) {
    state.toWorld(middle.point.copy(state.to.middle.point));
    state.turnToWorld(middle.normal.copy(state.to.middle.normal));
    state
      .turnToWorld(outward.copy(state.facing))
      .negate()
      .projectOnPlane(traverser.controller.up)
      .normalize();
    const wall = touchEdge(traverser, middle);
    state.unseen = wall ? 0 : state.unseen + dt;
    if (state.unseen > Math.max(UNSEEN, dt) || state.isTornAway(traverser, dt)) return state.letGo(traverser);
    state.hangFrom(traverser, wall?.collider ?? null);
    traverser.memory.recover();
    if (tryLeaving(traverser, state, dt)) return;

    if (state.progress === 1) {
      state.side = state.age > UNSEEN + INSISTING / 2 ? wantedSide(traverser, state) : 0;
      if (state.side !== 0 && !stride(traverser, state, dt)) state.side = 0;
    }
    state.previousProgress = state.progress;
    state.progress = state.progress + state.pace > 1 - TIME_TOLERANCE ? 1 : state.progress + state.pace;
    state.bodyAt(state.progress, state.place, state.facing);
    state.facing.negate();
  },
  follow(traverser, state, dt) {
    state.moveWithCarrier(traverser);
    state.pullCapsule(traverser, dt);
  },
  animation({ clips }, { side, progress }) {
    const shimmy = side === 0 ? undefined : side > 0 ? clips.shimmyLeft : clips.shimmyRight;
    return shimmy ? { clip: shimmy.name, phase: progress } : clips.hang?.name;
  },
  draw: drawHang,
};

export const startHang: Start = {
  option: 'ledges',
  needsHands: true,
  tryStart(traverser) {
    const { controller, memory, scale, rise } = traverser;
    if (controller.grounded || memory.grabWait > 0 || traverser.wantsCrouch) return false;
    if (rise > SLOW_RISE * Math.sqrt(scale) || traverser.heading.dot(traverser.facing) < 0) return false;
    const height = hangHeight(traverser);
    // A fast fall passes a whole window's height in a tick.
    const passed = Math.max(-rise, 0) * traverser.course.app.sim.dt;
    const grasp = findGrasp(
      traverser,
      height - Math.max(UNDER_HANDS * scale, passed),
      height + OVER_HANDS * scale,
    );
    if (!grasp) return false;
    const state = traverser.enter(hang);
    state.from.copy(state.to.copy(grasp));
    state.place.copy(grasp.body.point);
    state.facing.copy(grasp.body.normal).negate();
    state.begin(traverser);
    return true;
  },
};
