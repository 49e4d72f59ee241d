import type { Vector3 } from 'three';

function clampToUnit(value: number): number {
  return value < 0 ? 0 : value > 1 ? 1 : value;
}

/** Writes the nearest points of the segments a–b and c–d. If they are parallel, it picks the pair nearest to a. */
export function nearestOnSegments(
  a: Vector3,
  b: Vector3,
  c: Vector3,
  d: Vector3,
  onFirst: Vector3,
  onSecond: Vector3,
): void {
  const ux = b.x - a.x,
    uy = b.y - a.y,
    uz = b.z - a.z;
  const vx = d.x - c.x,
    vy = d.y - c.y,
    vz = d.z - c.z;
  const wx = a.x - c.x,
    wy = a.y - c.y,
    wz = a.z - c.z;
  const uu = ux * ux + uy * uy + uz * uz;
  const vv = vx * vx + vy * vy + vz * vz;
  const uv = ux * vx + uy * vy + uz * vz;
  const uw = ux * wx + uy * wy + uz * wz;
  const vw = vx * wx + vy * wy + vz * wz;
  const skew = uu * vv - uv * uv;

  let s = skew > 1e-14 * uu * vv ? clampToUnit((uv * vw - uw * vv) / skew) : 0;
  const t = vv > 0 ? clampToUnit((uv * s + vw) / vv) : 0;
  if (uu > 0) s = clampToUnit((uv * t - uw) / uu);
  onFirst.set(a.x + ux * s, a.y + uy * s, a.z + uz * s);
  onSecond.set(c.x + vx * t, c.y + vy * t, c.z + vz * t);
}
