import type { Box3, Vector3 } from 'three';

/** Writes the box around a capsule that stands on `feet`. */
export function boundCapsule(feet: Vector3, up: Vector3, radius: number, height: number, target: Box3): Box3 {
  const { min, max } = target;
  const middle = height / 2;
  const halfAxis = middle - radius;
  const x = Math.abs(up.x) * halfAxis + radius;
  const y = Math.abs(up.y) * halfAxis + radius;
  const z = Math.abs(up.z) * halfAxis + radius;
  min.x = feet.x + up.x * middle - x;
  min.y = feet.y + up.y * middle - y;
  min.z = feet.z + up.z * middle - z;
  max.x = min.x + 2 * x;
  max.y = min.y + 2 * y;
  max.z = min.z + 2 * z;
  return target;
}
