import { clamp, lerp, spline, type Key } from '../curves.js';

/** Roughly the distance to a surface, in metres, and negative inside it. */
export type Field = (x: number, y: number, z: number) => number;
export type Point = readonly [x: number, y: number, z: number];

export const length = (x: number, y: number, z = 0): number => Math.sqrt(x * x + y * y + z * z);

/** The union of two shapes, with a fillet about `radius` wide where they meet. */
export function join(a: number, b: number, radius: number): number {
  const overlap = Math.max(radius - Math.abs(a - b), 0) / radius;
  return Math.min(a, b) - (overlap * overlap * radius) / 4;
}

/** What two shapes share, with the edge rounded. */
export const trim = (a: number, b: number, radius: number): number => -join(-a, -b, radius);

export function ellipsoid([cx, cy, cz]: Point, [rx, ry, rz]: Point): Field {
  return (x, y, z) => {
    const u = (x - cx) / rx;
    const v = (y - cy) / ry;
    const w = (z - cz) / rz;
    const scale = length(u, v, w);
    return scale === 0 ? -rx : (scale * (scale - 1)) / length(u / rx, v / ry, w / rz);
  };
}

/** A tapered rod with round ends. */
export function rod([ax, ay, az]: Point, [bx, by, bz]: Point, startRadius: number, endRadius: number): Field {
  const [dx, dy, dz] = [bx - ax, by - ay, bz - az];
  const squared = dx * dx + dy * dy + dz * dz;
  return (x, y, z) => {
    const t = clamp(((x - ax) * dx + (y - ay) * dy + (z - az) * dz) / squared, 0, 1);
    return length(x - ax - t * dx, y - ay - t * dy, z - az - t * dz) - lerp(startRadius, endRadius, t);
  };
}

const LOFT_STEPS = 512;

/**
 * A shape through oval sections, each `[along, uMin, uMax, vMin, vMax]`, as a field of `(along, u, v)`.
 * `squareness` runs from 0 for ellipses to 1 for rounded boxes.
 */
export function loft(sections: Key[], squareness = 0, endRadius = 0.02): Field {
  const start = sections[0][0];
  const end = sections[sections.length - 1][0];
  const table = Array.from({ length: LOFT_STEPS + 2 }, (_, i) =>
    spline(lerp(start, end, i / LOFT_STEPS), sections),
  );
  return (along, u, v) => {
    const at = clamp((along - start) / (end - start), 0, 1) * LOFT_STEPS;
    const a = table[Math.floor(at)];
    const b = table[Math.floor(at) + 1];
    const t = at - Math.floor(at);
    const uMin = lerp(a[0], b[0], t);
    const vMin = lerp(a[2], b[2], t);
    const uRadius = (lerp(a[1], b[1], t) - uMin) / 2;
    const vRadius = (lerp(a[3], b[3], t) - vMin) / 2;
    const p = (u - uMin) / uRadius - 1;
    const q = (v - vMin) / vRadius - 1;
    const round = length(p, q) + 1e-9;
    const scale = lerp(round, Math.sqrt(length(p * p, q * q)), squareness);
    const side = ((scale - 1) * round) / (length(p / uRadius, q / vRadius) + 1e-9);
    return trim(side, Math.max(start - along, along - end), endRadius);
  };
}
