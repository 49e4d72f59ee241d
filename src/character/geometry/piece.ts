import { Vector3 } from 'three';
import type { ShapeFrame } from './shape-frame.js';
import type { Surface } from './surface.js';

/** How deep a sweep may graze an exact piece and not count as a hit, in metres. */
const EXACT_TOLERANCE = 1e-6;
const MOST_ADVANCES = 32;

const tip = new Vector3();

/** A ray that each hit shortens. It is one object, because engines allocate to pass and return fractions. */
export class Cast {
  readonly origin = new Vector3();
  readonly direction = new Vector3();
  reach = 0.5;
  /** Of the last hit. */
  readonly normal = new Vector3();
}

/** A part of a collider that is near the character being solved: one box, one triangle, one ball. */
export abstract class Piece {
  surface!: Surface;
  frame!: ShapeFrame;
  /** The piece is everything within this many metres of its core. */
  rounding = 0;
  /** From the last `measure`: the axis's distance, negative inside, and the nearest point with its normal. */
  distance = 0;
  readonly point = new Vector3();
  readonly normal = new Vector3();
  /** From the last measure of a capsule: `distance` less its radius. */
  gap = 0;
  /** Whether `normal` is the surface's own, as it is not on an edge or a corner. */
  onFace = false;
  /** The last measure as a plane: with the feet at p, a convex piece's gap is at least normal·p − offset. */
  offset = Infinity;
  convex = true;
  tolerance = EXACT_TOLERANCE;
  /** Set if this is only a ball around a cluster of triangles. It adds what the ball holds to its list. */
  addContents: (() => void) | undefined;

  /** Whether the last measure met a plane. */
  get isFlatHere(): boolean {
    return this.onFace;
  }

  /** Finds the point nearest to the segment from `bottom` to `top`. Among equals, it prefers the lowest. */
  measure(bottom: Vector3, top: Vector3): void {
    this.measureCore(bottom, top);
    if (this.rounding === 0) return;
    this.distance -= this.rounding;
    this.point.addScaledVector(this.normal, this.rounding);
  }

  /** Whether a ray from outside enters within its reach. If so, the ray ends there. */
  raycast(cast: Cast): boolean {
    const { origin, direction } = cast;
    this.offset = Infinity;
    let travelled = 0;
    for (let advance = 0; advance < MOST_ADVANCES; advance++) {
      this.measure(tip.copy(origin).addScaledVector(direction, travelled), tip);
      if (this.distance < 2 * EXACT_TOLERANCE) break;
      const rate = -this.normal.dot(direction);
      // Stopping just short keeps the tip outside, where the normal is sure.
      travelled += (this.distance - EXACT_TOLERANCE) / rate;
      if (rate <= 0 || travelled > cast.reach) return false;
    }
    if (travelled === 0) return false;
    cast.normal.copy(this.normal);
    cast.reach = travelled;
    return true;
  }

  protected abstract measureCore(bottom: Vector3, top: Vector3): void;
}
