import { MathUtils, Vector3 } from 'three';
import type { Controller } from '../../../core/index.js';
import { Spot, Terrain } from '../../ik/index.js';
import type { MotionState } from '../state.js';

// In metres, times the character's `sizeFactor`.
/** A smaller change of level is no step. */
const LOWEST_RISER = 0.06;
/** Steps that are farther apart are kerbs, and not a flight. */
const DEEPEST_TREAD = 0.6;
/** How far it goes between looks ahead, and between the rays that measure what it has seen. */
const [LOOK_EVERY, SCAN_EVERY] = [0.3, 0.035];
/** A flight counts from this far off, and from this many seconds more: about where the next foot but one comes down. */
const [NOTICE, NOTICE_TIME] = [0.45, 0.36];
const MOST_RAYS = 80;
/** The cosine of the most that a tread slopes. */
const FLAT = 0.995;
/** A person takes one tread at a time up to this many a second, and this factor more before changing to two. */
const [ONE_AT_A_TIME, LOYALTY] = [5.4, 1.12];

const way = /* @__PURE__ */ new Vector3();
const probe = /* @__PURE__ */ new Vector3();
const seen = /* @__PURE__ */ new Spot();

/** Finds the flight that a character is on or is coming to, and keeps its `riser` and its `tread` in the state. */
export class Stairs {
  constructor(
    private readonly controller: Controller,
    private readonly state: MotionState,
    private readonly terrain = new Terrain(controller.physics, controller),
  ) {}

  sense(dt: number): void {
    const { controller, state } = this;
    const { ground, up, grounded, sizeFactor } = controller;
    const height = ground.point.dot(up);
    const rise = height - state.groundHeight - ground.velocity.dot(up) * dt;
    const travel = controller.velocity.length() * dt;
    const isFlat = grounded && ground.normal.dot(up) > FLAT;
    state.groundHeight = height;
    state.sinceRiser = grounded ? state.sinceRiser + travel : 1e9;
    state.sinceLook += travel;
    if (isFlat && this.isStep(rise)) this.takeStep(rise);
    else if (state.sinceRiser > Math.min(1.5 * (state.tread || Infinity), DEEPEST_TREAD * sizeFactor))
      state.tread = state.riser = 0;

    const isOnFlight = state.tread > 0 && state.sinceRiser >= 0;
    if (isFlat && !isOnFlight && state.sinceLook > LOOK_EVERY * sizeFactor) this.lookAhead();
  }

  private isStep(rise: number): boolean {
    const { sizeFactor, settings } = this.controller;
    return Math.abs(rise) > LOWEST_RISER * sizeFactor && Math.abs(rise) < 1.05 * settings.stepHeight;
  }

  /** On a flight, the capsule's own ground measures it with no ray. A tick is a coarse ruler, so that is averaged. */
  private takeStep(rise: number): void {
    const { state } = this;
    const isFlight = state.sinceRiser < DEEPEST_TREAD * this.controller.sizeFactor && rise * state.riser > 0;
    if (!isFlight) state.tread = 0;
    else if (state.tread === 0) state.tread = state.sinceRiser;
    else if (state.sinceRiser > 0)
      state.tread *= MathUtils.clamp(state.sinceRiser / state.tread, 0.85, 1.15) ** 0.25;
    state.riser = rise;
    state.sinceRiser = 0;
  }

  /** A stride is planned before the capsule meets the first step, and would otherwise span half the flight. */
  private lookAhead(): void {
    const { controller, state } = this;
    const { up, sizeFactor, position } = controller;
    const notice = NOTICE * sizeFactor + NOTICE_TIME * controller.requestedSpeed;
    state.sinceLook = 0;
    if (state.sinceRiser < 0) state.sinceRiser = 1e9;
    way.copy(controller.velocity).normalize();
    // One ray rules out level ground and slopes.
    const reach = Math.min(notice, controller.height / 2);
    const isFound = this.terrain.ground(
      probe.copy(position).addScaledVector(way, notice),
      reach,
      2 * reach,
      seen,
    );
    const isLevel = isFound && Math.abs(seen.point.dot(up) - state.groundHeight) < LOWEST_RISER * sizeFactor;
    if (!isLevel && (!isFound || seen.normal.dot(up) > FLAT)) this.scan(notice);
  }

  /** Follows the ground ahead until it has found three edges in a row. */
  private scan(notice: number): void {
    const { controller, state } = this;
    const { up, sizeFactor, position } = controller;
    const reach = 1.1 * controller.settings.stepHeight;
    const stride = Math.max(SCAN_EVERY * sizeFactor, notice / (MOST_RAYS / 2));
    let height = state.groundHeight;
    let [first, last, edges, riser] = [0, 0, 0, 0];
    for (
      let distance = stride;
      distance < (edges > 0 ? last + DEEPEST_TREAD * sizeFactor : notice);
      distance += stride
    ) {
      probe
        .copy(position)
        .addScaledVector(way, distance)
        .addScaledVector(up, height - position.dot(up));
      if (!this.terrain.ground(probe, reach, reach, seen) || seen.normal.dot(up) < FLAT) return;
      const rise = seen.point.dot(up) - height;
      height += rise;
      // A capsule that hangs on an edge is already past it.
      if (!this.isStep(rise) || distance === stride) continue;
      if (rise * riser < 0) return;
      if (edges === 0) [first, riser] = [distance, rise];
      last = distance;
      if (++edges < 3) continue;
      state.tread = (last - first) / 2;
      state.riser = riser;
      state.sinceRiser = -last;
      return;
    }
  }
}

/** Steps a second that put each foot on the next tread, or on the next but one. */
export function cadenceOnStairs({ tread, cadence }: MotionState, speed: number, most: number): number {
  const treadsPerSecond = speed / tread;
  const limit = Math.min(most, ONE_AT_A_TIME) * (cadence > 0.75 * treadsPerSecond ? LOYALTY : 1);
  return treadsPerSecond > limit ? treadsPerSecond / 2 : treadsPerSecond;
}
