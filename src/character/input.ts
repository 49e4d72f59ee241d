import type { Vector3Like } from 'three';
import { checkVector, describe, isFiniteVector } from '../common/checks.js';
import type { Controller } from './controller.js';
import { alignWithUp } from './orientation.js';

/** Rapier works in single precision, and gives up on a body in silence when its numbers overflow. */
export const LARGEST_MAGNITUDE = 1e9;

export function isUsable(vector: Vector3Like | null | undefined): boolean {
  return (
    isFiniteVector(vector) && Math.abs(vector.x) + Math.abs(vector.y) + Math.abs(vector.z) < LARGEST_MAGNITUDE
  );
}

export function checkUsable(what: string, vector: Vector3Like): Vector3Like {
  if (isUsable(checkVector(what, vector))) return vector;
  throw new RangeError(`${what} is ${describe(vector)}. Keep it under ${LARGEST_MAGNITUDE.toExponential()}.`);
}

/** Reports a bad value once, however many ticks it lasts. */
export function reportFault(controller: Controller, what: string, value: unknown): void {
  if (controller.state.fault === what) return;
  controller.state.fault = what;
  const message = `A character's ${what} is ${describe(value)}, so it was ignored. Give finite numbers.`;
  controller.world.onError(new RangeError(message));
}

export function stopIfUnusable(controller: Controller): void {
  const { x, y, z } = controller.velocity;
  if (Math.abs(x) + Math.abs(y) + Math.abs(z) < LARGEST_MAGNITUDE) return;
  reportFault(controller, 'velocity', controller.velocity);
  controller.velocity.set(0, 0, 0);
  controller.state.shove.set(0, 0, 0);
  controller.state.blendingInput = false;
  controller.state.fallSpeed = 0;
}

/** Takes up what the user wrote straight into `transform` and `settings.gravity`, where no setter sees it. */
export function adoptWrites(controller: Controller): void {
  const { state, tuning } = controller;
  const { position, rotation } = controller.transform;
  if (!state.gravity.equals(tuning.gravity)) {
    state.gravityChanged = true;
    state.sleeping = false;
    if (isUsable(tuning.gravity)) state.gravity.copy(tuning.gravity);
    else reportFault(controller, 'setting "gravity"', tuning.gravity);
    tuning.gravity.copy(state.gravity);
  }
  if (!state.rotation.equals(rotation)) {
    state.sleeping = false;
    const { x, y, z, w } = rotation;
    const length = Math.hypot(x, y, z, w);
    if (length > 0 && length < Infinity) state.rotation.set(x, y, z, w).normalize();
    else reportFault(controller, 'transform.rotation', rotation);
    alignWithUp(state.rotation, controller.up);
    rotation.copy(state.rotation);
  }
  if (!state.position.equals(position)) {
    if (isUsable(position)) controller.teleport(position);
    else reportFault(controller, 'transform.position', position);
    position.copy(state.position);
  }
}

export function writeTransform({ transform, state }: Controller): void {
  transform.position.copy(state.position);
  transform.rotation.copy(state.rotation);
}
