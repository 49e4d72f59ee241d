import type { Vector3 } from 'three';

/** All that an animator asks of a character controller for one tick. */
export interface RootMotionOutput {
  /** The move, in metres, in the character's frame. Over the ground it is at full weight: `weight` scales it. */
  readonly translation: Readonly<Vector3>;
  /** The turn, in radians; positive is to the left. */
  readonly yaw: number;
  /** How far clips, and not input, move the character over the ground, from 0 to 1. */
  readonly weight: number;
  /** How far clips, and not gravity, move it up and down, from 0 to 1. */
  readonly heightWeight: number;
  /** How far input may turn it, from 0 to 1. */
  readonly steering: number;
}
