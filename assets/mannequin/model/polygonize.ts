import { Vector3 } from 'three';
import type { Field, Point } from './fields.js';

export interface Surface {
  points: Vector3[];
  triangles: number[][];
}

export const valueAt = (field: Field, { x, y, z }: Vector3): number => field(x, y, z);

/** The field's slope, averaged over `step` metres each way. */
export function gradient(field: Field, { x, y, z }: Vector3, step: number): Vector3 {
  return new Vector3(
    field(x + step, y, z) - field(x - step, y, z),
    field(x, y + step, z) - field(x, y - step, z),
    field(x, y, z + step) - field(x, y, z - step),
  ).divideScalar(2 * step);
}

/** Moves a point that is near the surface onto it. */
export function project(field: Field, point: Vector3): Vector3 {
  for (let i = 0; i < 2; i++) {
    const slope = gradient(field, point, 0.0005);
    point.addScaledVector(slope, -valueAt(field, point) / Math.max(slope.lengthSq(), 0.25));
  }
  return point;
}

/** Surface nets: a vertex in each cell that the surface crosses, and a quad round each edge that it crosses. */
export function polygonize(field: Field, [min, max]: [Point, Point], cell: number): Surface {
  const [nx, ny, nz] = min.map((low, axis) => Math.ceil((max[axis] - low) / cell) + 1);
  const inside = new Uint8Array(nx * ny * nz);
  for (let index = 0; index < inside.length;) {
    const [i, j, k] = [index % nx, Math.floor(index / nx) % ny, Math.floor(index / (nx * ny))];
    const distance = field(min[0] + i * cell, min[1] + j * cell, min[2] + k * cell);
    // Far from the surface, the rest of the way along the row cannot change sign for a while.
    const run = Math.min(Math.max(1, Math.floor(Math.min(Math.abs(distance) / 2, 0.04) / cell)), nx - i);
    inside.fill(distance < 0 ? 1 : 0, index, (index += run));
  }

  const surface: Surface = { points: [], triangles: [] };
  const vertexOfCell = new Map<number, number>();
  const vertex = (index: number): number => {
    if (!vertexOfCell.has(index)) {
      const corner = new Vector3(index % nx, Math.floor(index / nx) % ny, Math.floor(index / (nx * ny)));
      const centre = corner
        .addScalar(0.5)
        .multiplyScalar(cell)
        .add(new Vector3(...min));
      vertexOfCell.set(index, surface.points.push(project(field, centre)) - 1);
    }
    return vertexOfCell.get(index)!;
  };
  const strides = [1, nx, nx * ny];
  strides.forEach((stride, axis) => {
    const [u, v] = [strides[(axis + 1) % 3], strides[(axis + 2) % 3]];
    for (let index = 0; index + stride < inside.length; index++) {
      if (inside[index] === inside[index + stride]) continue;
      const quad = [index - u - v, index - v, index, index - u].map(vertex);
      const [a, b, c, d] = inside[index] ? quad : quad.reverse();
      surface.triangles.push([a, b, c], [a, c, d]);
    }
  });
  return surface;
}
