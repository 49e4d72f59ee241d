import type { Controller } from '../controller.js';

/** However soft the smoothing, it catches up over about this many metres of travel, so that it never lags a flight. */
const CATCH_UP_DISTANCE = 0.3;

/** Keeps the picture where it was as the feet jump by `rise` metres. */
export function absorbStep({ state }: Controller, rise: number): void {
  state.stepSmoothingOffset -= rise;
  state.freshStepOffset -= rise;
}

/** Lets the picture catch up. The lag drains through two stages, so that its speed has no jump either. */
export function easeStepSmoothing({ state, tuning, velocity }: Controller, dt: number): void {
  if (Math.abs(state.stepSmoothingOffset) + Math.abs(state.freshStepOffset) < 1e-7) {
    state.stepSmoothingOffset = state.freshStepOffset = 0;
    return;
  }
  const { x, y, z } = velocity;
  const sharpness = 2 * Math.max(tuning.stepSharpness, Math.sqrt(x * x + y * y + z * z) / CATCH_UP_DISTANCE);
  const share = 1 - Math.exp(-sharpness * dt);
  state.freshStepOffset *= 1 - share;
  const offset = state.stepSmoothingOffset - (state.stepSmoothingOffset - state.freshStepOffset) * share;
  state.stepSmoothingOffset = Math.max(-tuning.stepHeight, Math.min(tuning.stepHeight, offset));
}
