import { MathUtils, Quaternion, Vector3 } from 'three';
import type { Pose } from '../../../core/index.js';
import type { LimbGoal, Stance } from '../drawn/stance.js';
import type { Traverser } from '../traverser.js';
import { HOLDING, type Route } from './route.js';
import { TOP_END, type LadderState } from './state.js';

/** How far the hips are from the rungs, as a share of the leg's length, and the most as a share of the arm's. */
const [HIPS_OUT, HIPS_OUT_BY_ARM] = [0.48, 0.8];
/** In radians. */
const MOST_LEAN = 0.55;
/** The share of their standing height that the hips keep. */
const HIPS_UP = 0.93;
/** How far a hand and a foot are from the middle, as shares of the shoulder's. */
const [HAND_SPREAD, FOOT_SPREAD] = [0.95, 0.55];
/** How far a moving limb clears the rungs, as a share of a cycle's rise. */
const CLEARANCE = 0.2;
/** In metres, for a body of 1.8 m: from the knuckles to what they hold, and from the edge to a first step on the top. */
const [PALM, FIRST_STEP] = [0.012, 0.1];
/** How far the hands tip toward the ladder, and the toes and knees turn out, as slopes. */
const [HAND_TIP, TURN_OUT] = [0.55, 0.3];
/** In cycles from the first step onto the top: when the hands let go, and when the hips go across. */
const [LETTING_GO, CROSSING] = [
  [-0.55, -0.15],
  [-0.5, TOP_END],
];

/** The members of the state that this file reads. */
export const DRAWN_FROM = 'position rotation ladder row side offset cycle onRails topStep top'.split(' ');

const UNTURNED = /* @__PURE__ */ new Quaternion();

const from = /* @__PURE__ */ new Vector3();
const along = /* @__PURE__ */ new Vector3();
const back = /* @__PURE__ */ new Vector3();
const hips = /* @__PURE__ */ new Vector3();

/** What one frame of a climb is drawn from. */
const now = { cycle: 0, onRails: 0, alpha: 1, isAtTop: false };

/** Where a step puts the ball of its foot, or the knuckles of the hand that goes with it. */
function holdOf(
  { build, scale }: Traverser,
  state: LadderState,
  route: Route,
  step: number,
  isHand: boolean,
  out: Vector3,
): Vector3 {
  const { up, halfWidth, halfThickness } = route.rungs;
  const sign = (step % 2 === 0) === isHand ? -1 : 1;
  const spread = Math.min(build.halfWidth * (isHand ? HAND_SPREAD : FOOT_SPREAD), 0.7 * halfWidth);
  const rung = route.rungOfStep(step);
  if (isHand) {
    // Where the rungs go on above the floor, the hands come back down to it.
    const isLast = now.isAtTop && step >= state.topStep - 1;
    const highest = Math.min(route.lastRung, isLast ? route.rungOfStep(state.topStep) : Infinity);
    route
      .rungAt(Math.min(rung + route.handLead, highest), out)
      .addScaledVector(route.outward, halfThickness + PALM * scale);
  } else if (!now.isAtTop || step < state.topStep) {
    // A tread or a plain box is stood on by its front.
    route.rungAt(rung, out).addScaledVector(route.outward, Math.max(halfThickness - 2 * PALM * scale, 0));
  } else if (step === state.topStep) {
    route
      .rungAt(route.rungBeside(state.top), out)
      .addScaledVector(route.outward, -route.rungs.halfDepth - FIRST_STEP * scale);
    out.addScaledVector(up, state.top.dot(up) - out.dot(up));
  } else out.copy(state.top).addScaledVector(route.outward, -build.joints!.legs[0].tipLength);
  return out.addScaledVector(route.left, sign * spread);
}

function placeLimb(
  traverser: Traverser,
  state: LadderState,
  route: Route,
  side: number,
  isHand: boolean,
  goal: LimbGoal,
): void {
  const { build, scale } = traverser;
  const { up, halfWidth, halfDepth } = route.rungs;
  const sign = side === 0 ? 1 : -1;
  // Each hand moves with the other side's foot.
  const first = isHand ? 1 - side : side;
  const own = now.cycle - first / 2;
  const step = 2 * Math.floor(own) + first;
  const swing = MathUtils.smoothstep(own - Math.floor(own), HOLDING, 1 - HOLDING);
  holdOf(traverser, state, route, step, isHand, from);
  const length = holdOf(traverser, state, route, step + 2, isHand, goal.point).distanceTo(from);
  const isOverTop = now.isAtTop && step + 2 >= state.topStep && !isHand;
  goal.point
    .lerp(from, 1 - swing)
    .addScaledVector(
      isOverTop ? up : route.outward,
      CLEARANCE * Math.min(length, route.rise) * Math.sin(Math.PI * swing),
    );

  if (now.onRails > 0) {
    route.rungAt(
      route.rungsPerCycle * now.cycle + (isHand ? route.handLead : -0.25 * route.rungsPerCycle),
      from,
    );
    from.addScaledVector(route.left, sign * Math.min(halfWidth - PALM * scale, 1.6 * build.halfWidth));
    goal.point.lerp(
      from.addScaledVector(route.outward, halfDepth + PALM * scale),
      MathUtils.smoothstep(now.onRails, 0, 1),
    );
  }
  if (isHand) along.copy(up).addScaledVector(route.outward, -HAND_TIP);
  else
    along
      .copy(route.left)
      .multiplyScalar(sign * TURN_OUT)
      .sub(route.outward);
  state.turnToWorld(back.copy(isHand ? route.outward : up), now.alpha);
  state.turnToWorld(along.normalize(), now.alpha);
  const { arms, legs } = build.joints!;
  (isHand ? arms : legs)[side].place(state.toWorld(goal.point, now.alpha), along, back, goal.rotation);
  goal.weight = 1;
  if (!isHand)
    goal.bulge
      .copy(along)
      .addScaledVector(back, TURN_OUT)
      .addScaledVector(state.turnToWorld(from.copy(route.left), now.alpha), sign * TURN_OUT);
}

/** Places the limbs, and writes `hips` as they are on the rungs, in the ladder's frame. */
function drawOnRungs(
  traverser: Traverser,
  state: LadderState,
  route: Route,
  { alpha }: Pose,
  stance: Stance,
  isAtTop: boolean,
): void {
  const { build } = traverser;
  const { up, halfThickness } = route.rungs;
  now.cycle = MathUtils.lerp(state.previousCycle, state.cycle, alpha);
  now.onRails = MathUtils.lerp(state.previousOnRails, state.onRails, alpha);
  now.alpha = alpha;
  now.isAtTop = isAtTop;
  for (let side = 0; side < 2; side++) placeLimb(traverser, state, route, side, true, stance.hands[side]);
  for (let side = 0; side < build.joints!.legs.length; side++)
    placeLimb(traverser, state, route, side, false, stance.feet[side]);
  const hipsOut = Math.min(HIPS_OUT * build.leg, HIPS_OUT_BY_ARM * build.arm);
  const rung = route.rungBeside(route.baseAt(now.cycle, hips).addScaledVector(up, HIPS_UP * build.hips));
  route.rungAt(rung, hips).addScaledVector(route.outward, halfThickness + hipsOut);
  // A body that is thicker than its limbs are long leans back, or its head would be between the rungs.
  const lean = MathUtils.clamp(
    (2 * (traverser.controller.radius - hipsOut)) / (build.height - build.hips),
    0,
    MOST_LEAN,
  );
  stance.bend.setFromAxisAngle(state.turnToWorld(along.copy(route.left), alpha), -lean);
  // The body lies along a ladder that leans.
  route.rungAt(route.lastRung, along).sub(route.rungAt(0, from)).normalize();
  stance.turn.setFromUnitVectors(traverser.controller.up, state.turnToWorld(along, alpha));
}

export function drawLadder(traverser: Traverser, state: LadderState, pose: Pose, stance: Stance): void {
  const route = state.route(traverser);
  if (!route) return;
  drawOnRungs(traverser, state, route, pose, stance, false);
  stance.pin(traverser.build.joints!.hips, state.toWorld(hips, pose.alpha));
  stance.hangsByHands = true;
}

export function drawLadderTop(traverser: Traverser, state: LadderState, pose: Pose, stance: Stance): void {
  const route = state.route(traverser);
  if (!route) return;
  const { build } = traverser;
  const { up } = route.rungs;
  drawOnRungs(traverser, state, route, pose, stance, true);
  const beyond = state.beyondTop(now.cycle);
  const across = MathUtils.smoothstep(beyond, CROSSING[0], CROSSING[1]);
  const standing = from.copy(state.top).addScaledVector(up, 0.99 * build.hips);
  // It stays bent until its last foot has left the rungs.
  const height = MathUtils.lerp(
    Math.min(hips.dot(up), standing.dot(up) - 0.2 * build.leg),
    standing.dot(up),
    MathUtils.smoothstep(beyond, -0.1, TOP_END),
  );
  hips.lerp(standing, across);
  stance.pin(build.joints!.hips, state.toWorld(hips.addScaledVector(up, height - hips.dot(up)), pose.alpha));
  stance.turn.slerp(UNTURNED, across);
  stance.bend.slerp(UNTURNED, across);
  for (const hand of stance.hands)
    hand.weight *= 1 - MathUtils.smoothstep(beyond, LETTING_GO[0], LETTING_GO[1]);
  for (const foot of stance.feet) foot.weight *= 1 - MathUtils.smoothstep(beyond, TOP_END - 0.15, TOP_END);
}
