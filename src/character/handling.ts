import type { Vector3 } from 'three';

/**
 * How a character answers its input, in place of the two sharpness rules. Root motion, jumps, impulses and takeovers
 * work as ever. It is not saved, so set it in a saved component's `attach`.
 */
export interface Handling {
  /** Moves `velocity` toward `target`, on each tick on the ground. Both are level, in m/s over that ground. */
  accelerate(velocity: Vector3, target: Readonly<Vector3>, dt: number): void;
  /** Returns this tick's turn. `angle` is what is left to turn, or 0 with nothing to face. Both are radians to the left. */
  turn(angle: number, dt: number): number;
  /** The hardest that it can slow down now, in m/s², so that `moveTo` can brake in time. Default: no limit. */
  readonly braking?: number;
}
