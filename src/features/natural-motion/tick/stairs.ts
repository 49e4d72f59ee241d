import type { Controller } from '../../../core/index.js';
import type { MotionState } from '../state.js';

// In metres, times the character's `sizeFactor`.
/** A smaller change of level is no step. */
const LOWEST_RISER = 0.06;
/** Steps that are farther apart are kerbs, and not a flight. */
const DEEPEST_TREAD = 0.6;
/** The cosine of the most that a tread slopes. */
const FLAT = 0.99;
/** A person takes one tread at a time up to this share of `stairCadence`, or of `USUAL_CADENCE` if that is less. */
const [ONE_AT_A_TIME, USUAL_CADENCE] = [0.9, 5.5];

/** Measures a flight by the ground that the capsule stands on, so it casts no ray. */
export function senseStairs(state: MotionState, controller: Controller, dt: number): void {
  const { ground, up, grounded, sizeFactor, velocity } = controller;
  const height = ground.point.dot(up);
  const rise = height - state.groundHeight - ground.velocity.dot(up) * dt;
  const isStep = Math.abs(rise) > LOWEST_RISER * sizeFactor && Math.abs(rise) < 1.05 * controller.settings.stepHeight;
  state.groundHeight = height;
  state.sinceRiser = grounded ? state.sinceRiser + velocity.length() * dt : 1e9;
  if (grounded && isStep && ground.normal.dot(up) > FLAT) {
    // A tick is a coarse ruler, so the measure is averaged over the flight.
    const isFlight = state.sinceRiser < DEEPEST_TREAD * sizeFactor && rise * state.riser > 0;
    if (!isFlight) state.tread = 0;
    else state.tread += (state.sinceRiser - state.tread) * (state.tread > 0 ? 0.35 : 1);
    state.riser = rise;
    state.sinceRiser = 0;
  } else if (state.sinceRiser > Math.min(2 * (state.tread || Infinity), DEEPEST_TREAD * sizeFactor)) {
    state.tread = state.riser = 0;
  }
}

/** Steps a second that put each foot on the next tread, or on the next but one. */
export function cadenceOnStairs({ tread }: MotionState, speed: number, most: number): number {
  const treadsPerSecond = speed / tread;
  return treadsPerSecond > ONE_AT_A_TIME * Math.min(most, USUAL_CADENCE) ? treadsPerSecond / 2 : treadsPerSecond;
}
