import { MathUtils } from 'three';
import { resizeBody } from '../body.js';
import type { Controller } from '../controller.js';
import { Hit } from './hit.js';
import type { Probe } from './probe.js';
import { findOverlap, separate } from './separate.js';

const hit = new Hit();

export function wantsCrouch({ intent, state, isBlocked }: Controller): boolean {
  return !!intent.crouch && (state.crouching || !isBlocked?.('crouch'));
}

function wantedHeight(controller: Controller): number {
  const { tuning } = controller;
  return wantsCrouch(controller)
    ? MathUtils.clamp(tuning.crouchHeight, 2 * tuning.radius, tuning.height)
    : tuning.height;
}

export function hasWantedSize(controller: Controller): boolean {
  const { state, tuning } = controller;
  return state.radius === tuning.radius && state.height === wantedHeight(controller);
}

/** Brings the capsule to the size that crouching and the settings ask for, if there is room. The feet stay put. */
export function resize(probe: Probe): void {
  const { controller } = probe;
  const { state, tuning } = controller;
  if (state.front !== tuning.front || state.back !== tuning.back) {
    state.front = tuning.front;
    state.back = tuning.back;
    resizeBody(controller, state.radius, state.height);
  }
  if (!hasWantedSize(controller)) {
    const { radius } = tuning;
    const height = wantedHeight(controller);
    probe.resize(radius, height);
    const shrinks = radius <= state.radius && height <= state.height;
    // A wider capsule may step aside, but standing up must not shove the character out from under a ledge.
    const fits =
      shrinks ||
      (radius > state.radius
        ? separate(probe, state.position)
        : findOverlap(probe, state.position, hit) === 0);
    if (!fits) return probe.resize(state.radius, state.height);
    resizeBody(controller, radius, height);
  }
  state.crouching = wantsCrouch(controller);
}
