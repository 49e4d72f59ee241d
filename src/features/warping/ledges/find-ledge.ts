import type { Collider, World } from '@dimforge/rapier3d-compat';
import { Matrix4, Quaternion, Vector3 } from 'three';
import type { Controller } from '../../../core/index.js';
import { Spot, Terrain } from '../../ik/index.js';

// In metres, for a character of the usual size.
/** The gap between the rays that look for a wall. A thinner rail may be missed. */
const RAY_SPACING = 0.1;
/** How far behind its face a wall's top is looked for. */
const INSET = 0.04;
/** Heights are allowed this much beyond their limits, so that a ledge exactly at one counts. */
const SLACK = 0.005;
/** The least cosine between the way that the character goes and the way into the wall. */
const SQUAREST = 0.5;
/** The most that a wall's normal may point up. */
const STEEPEST = 0.5;

/** The edge of something that can be climbed, in world space, as it was when it was found. */
export interface Ledge {
  /** On the edge, in world space. */
  readonly point: Vector3;
  /** Level, and out of the wall. */
  readonly normal: Vector3;
  /** Above the character's feet, in metres. */
  readonly height: number;
  /** What the edge belongs to. */
  readonly collider: Collider;
}

export interface LedgeLimits {
  direction: Vector3;
  minHeight: number;
  maxHeight: number;
  reach: number;
}

/** Looks about a character with rays. */
export class LedgeFinder {
  private readonly terrain: Terrain;

  constructor(
    physics: World,
    private readonly controller: Controller,
  ) {
    this.terrain = new Terrain(physics, controller);
  }

  /** Every edge ahead that is within the limits, from the lowest up. */
  *edges({ direction, minHeight, maxHeight, reach }: LedgeLimits): Generator<Ledge> {
    const { position, radius, up, sizeFactor } = this.controller;
    const [spacing, inset, slack] = [RAY_SPACING, INSET, SLACK].map((length) => length * sizeFactor);
    const [wall, top] = [new Spot(), new Spot()];
    const origin = new Vector3();
    let farthest = radius + reach;
    for (let level = Math.max(minHeight - spacing / 2, slack); level < maxHeight; level += spacing) {
      origin.copy(position).addScaledVector(up, level);
      if (!this.terrain.cast(origin, direction, farthest, wall) || wall.normal.dot(up) > STEEPEST) continue;
      const normal = wall.normal.clone().projectOnPlane(up).normalize();
      if (-normal.dot(direction) < SQUAREST) continue;
      // What stands well behind a nearer wall is out of the hands' reach.
      farthest = Math.min(farthest, origin.distanceTo(wall.point) + radius);
      origin.copy(wall.point).addScaledVector(normal, -inset);
      if (!this.terrain.ground(origin, spacing + 2 * slack, 0, top)) continue;
      const point = wall.point.clone().addScaledVector(up, -top.heightOf(wall.point, up));
      const height = point.dot(up) - position.dot(up);
      if (height >= minHeight - slack && height <= maxHeight + slack)
        yield { point, normal, height, collider: top.collider! };
    }
  }

  /** The height of the ground at a point of a ledge's frame, if it is within `range` of the edge's. */
  heightAt(frame: Matrix4, x: number, z: number, range: number): number | undefined {
    const [point, spot] = [new Vector3(x, 0, z).applyMatrix4(frame), new Spot()];
    if (!this.terrain.ground(point, range, range, spot)) return undefined;
    return spot.point.sub(point).dot(this.controller.up);
  }
}

/** Turns +Z to point across the edge, and +Y up. */
export function rotationOf({ normal }: Ledge, up: Vector3): Quaternion {
  const across = normal.clone().negate();
  return new Quaternion().setFromRotationMatrix(
    new Matrix4().makeBasis(up.clone().cross(across), up, across),
  );
}
