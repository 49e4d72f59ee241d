import { MathUtils } from 'three';
import type { Controller } from '../controller.js';
import { closedShare } from '../maths.js';

/** However soft the glide, it catches up over about this many metres of travel, so that it never lags a flight. */
const GLIDE_DISTANCE = 0.3;

/** Keeps the picture where it was as the feet jump by `rise` metres. */
export function absorbStep({ state }: Controller, rise: number): void {
  state.glide -= rise;
  state.freshGlide -= rise;
}

/** Lets the picture catch up. The lag drains through two stages, so that its speed has no jump either. */
export function easeGlide({ state, tuning, velocity }: Controller, dt: number): void {
  if (Math.abs(state.glide) + Math.abs(state.freshGlide) < 1e-7) {
    state.glide = state.freshGlide = 0;
    return;
  }
  const share = closedShare(2 * Math.max(tuning.stepSharpness, velocity.length() / GLIDE_DISTANCE), dt);
  state.freshGlide *= 1 - share;
  state.glide -= (state.glide - state.freshGlide) * share;
  state.glide = MathUtils.clamp(state.glide, -tuning.stepHeight, tuning.stepHeight);
}
