import { MathUtils, Vector3 } from 'three';
import type { Pose } from '../../../core/index.js';
import type { Stance } from '../drawn/stance.js';
import type { Traverser } from '../traverser.js';
import { GAPS } from './grasp.js';
import type { HangState } from './hang.js';

/** The shares of a stride in which the leading hand moves, and the trailing one. */
const [LEADING, TRAILING] = [
  [0, 0.45],
  [0.52, 1],
];
// In metres, for a body of 1.8 m.
/** How far the knuckles are over the edge and outside it, and how far a moving hand lifts. */
const [OVER, OUTSIDE, LIFT] = [0.014, 0.012, 0.04];
/** How far the shoulders are from the wall, as a share of the arm's length. */
const SHOULDERS = 0.42;
/** How far a hand tips toward the wall, as a slope. */
const TIP = 0.12;

const place = /* @__PURE__ */ new Vector3();
const normal = /* @__PURE__ */ new Vector3();
const along = /* @__PURE__ */ new Vector3();

export function drawHang(
  { controller, build, scale }: Traverser,
  state: HangState,
  { alpha }: Pose,
  stance: Stance,
): void {
  const { up, radius } = controller;
  const { arms } = build.joints!;
  const progress = MathUtils.lerp(state.previousProgress, state.progress, alpha);
  state.bodyAt(progress, place, normal);
  place.addScaledVector(normal, SHOULDERS * build.arm - radius - GAPS[0] * scale);
  stance.pin(
    arms[0].chain.upper,
    state.toWorld(place, alpha).addScaledVector(up, build.shoulders),
    arms[1].chain.upper,
  );
  stance.hangsByHands = true;

  for (let side = 0; side < 2; side++) {
    const [from, to, hand] = [state.from.hands[side], state.to.hands[side], stance.hands[side]];
    const turn = state.side > 0 === (side === 0) ? LEADING : TRAILING;
    const share = MathUtils.smoothstep(progress, turn[0], turn[1]);
    const lift = LIFT * Math.sin(Math.PI * share);
    state.turnToWorld(normal.lerpVectors(from.normal, to.normal, share).normalize(), alpha);
    state.toWorld(hand.point.lerpVectors(from.point, to.point, share), alpha);
    hand.point.addScaledVector(up, (OVER + lift) * scale).addScaledVector(normal, (OUTSIDE + lift) * scale);
    arms[side].place(
      hand.point,
      along.copy(up).addScaledVector(normal, -TIP).normalize(),
      normal,
      hand.rotation,
    );
    hand.weight = 1;
  }
}
