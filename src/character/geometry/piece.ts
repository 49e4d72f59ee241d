import { Vector3 } from 'three';
import type { Surface } from './surface.js';

/** How deep a sweep may graze an exact piece and not count as a hit, in metres. */
export const EXACT_TOLERANCE = 1e-6;

/** A part of a collider that is near the character being solved: one box, one triangle, one ball. */
export abstract class Piece {
  surface!: Surface;
  /** From the last `measure`: the axis's distance, negative inside, and the nearest point with its normal. */
  distance = 0;
  readonly point = new Vector3();
  readonly normal = new Vector3();
  /** Whether `normal` is the surface's own, as it is not on an edge or a corner. */
  onFace = false;
  /** The last measure as a plane: with the feet at p, a convex piece's gap is at least normal·p − offset. */
  offset = Infinity;
  convex = true;
  tolerance = EXACT_TOLERANCE;

  /** Finds the point nearest to the segment from `bottom` to `top`. Among equals, it prefers the lowest. */
  abstract measure(bottom: Vector3, top: Vector3): void;

  /** The distance at which a ray from outside enters, or Infinity. Writes `normal` if it is within `reach`. */
  raycast(origin: Vector3, direction: Vector3, reach: number, normal: Vector3): number {
    return this.surface.raycast(origin, direction, reach, normal);
  }
}
