import type { Quaternion, Vector3, Vector3Like } from 'three';
import type { Controller } from './controller.js';

/** Where a character's feet were at the last tick. Writing `position` teleports it; writing `rotation` turns it. */
export interface Transform {
  /** Of the feet, in world space. Writing it teleports. */
  position: Vector3;
  /** In world space. Unrotated, a character faces +Z. */
  rotation: Quaternion;
}

/** What a player or an AI wants. */
export interface Control {
  /** In world space. The speed asked for is its length, from 0 to 1, times `groundMaxSpeed`. */
  move: Vector3;
  /** Set it to jump. The tick consumes it. */
  jump: boolean;
  /** False cuts a rising jump short. Left out, every jump is full. */
  jumpHeld?: boolean;
  /** True while the character should crouch. It stands up again once there is room. */
  crouch?: boolean;
  /** A world direction to face instead of `move`, for strafing and lock-on. */
  face?: Vector3Like | null;
}

const request = { speed: 0.5 };

/** @internal `controller.requestedSpeed` in a shared object, because engines allocate to return a fraction. */
export function readRequest({ intent, tuning, speedFactor, state }: Controller): { readonly speed: number } {
  const { x, y, z } = intent.move;
  const length = Math.sqrt(x * x + y * y + z * z);
  const full = Math.min(length, 1) * speedFactor * tuning.groundMaxSpeed;
  request.speed = length < Infinity ? full * (state.crouching ? tuning.crouchSpeedFactor : 1) : 0;
  return request;
}
