import type { Vector3 } from 'three';

/** Takes out of `vector` its part along the unit vector `up`. */
export function flatten(vector: Vector3, up: Vector3): Vector3 {
  return vector.addScaledVector(up, -vector.dot(up));
}

/** The share of a gap that a sharpness closes in `dt` seconds. */
export function closedShare(sharpness: number, dt: number): number {
  return 1 - Math.exp(-sharpness * dt);
}

/** Takes out of `vector` any part that goes into the plane with this unit normal. */
export function clip(vector: Vector3, normal: Vector3): Vector3 {
  const into = vector.dot(normal);
  return into < 0 ? vector.addScaledVector(normal, -into) : vector;
}

export function isZero({ x, y, z }: Vector3): boolean {
  return x === 0 && y === 0 && z === 0;
}
