import type { Vector3 } from 'three';

/** Takes out of `vector` its part along the unit vector `up`. */
export function flatten(vector: Vector3, up: Vector3): Vector3 {
  const along = -(vector.x * up.x + vector.y * up.y + vector.z * up.z);
  vector.x += up.x * along;
  vector.y += up.y * along;
  vector.z += up.z * along;
  return vector;
}

/** The share of a gap that a sharpness closes in `dt` seconds. */
export function closedShare(sharpness: number, dt: number): number {
  return 1 - Math.exp(-sharpness * dt);
}

/** `closedShare` for hot code. Most characters share a sharpness, so the last answer is kept. */
export class Easing {
  /** The sharpness times the seconds. */
  exponent = 0.5;
  share = 0.5;
  private known = NaN;

  update(): void {
    if (this.exponent !== this.known) this.share = 1 - Math.exp(-(this.known = this.exponent));
  }
}

/** Takes out of `vector` any part that goes into the plane with this unit normal. */
export function clip(vector: Vector3, normal: Vector3): Vector3 {
  const into = vector.dot(normal);
  return into < 0 ? vector.addScaledVector(normal, -into) : vector;
}

export function isZero({ x, y, z }: Vector3): boolean {
  return x === 0 && y === 0 && z === 0;
}
