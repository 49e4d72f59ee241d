import type { Vector3 } from 'three';
import type { Field } from './fields.js';
import type { MaterialName } from './part.js';
import { project, valueAt, type Surface } from './polygonize.js';

export interface PaintedSurface extends Surface {
  /** One for each triangle. */
  materials: MaterialName[];
}

/** A vertex within this share of an edge from a border is moved onto it, which saves cutting slivers. */
const SNAP = 0.3;

/** Paints where `region` is negative, cutting triangles along its border so that it is crisp with no texture. */
export function paint(surface: PaintedSurface, shape: Field, material: MaterialName, region: Field): void {
  const { points, triangles, materials } = surface;
  const signs: number[] = points.map((point) => (valueAt(region, point) < 0 ? -1 : 1));

  const crossing = (a: number, b: number): [point: Vector3, share: number] => {
    const at = (share: number): Vector3 => project(shape, points[a].clone().lerp(points[b], share));
    let share = 0.5;
    for (let step = 0.25; step > 0.002; step /= 2) {
      share += valueAt(region, at(share)) * signs[a] > 0 ? step : -step;
    }
    return [at(share), share];
  };
  const edgesOf = ([a, b, c]: number[]): number[][] => [
    [a, b],
    [b, c],
    [c, a],
  ];

  const isOneSided = ([a, b, c]: number[]): boolean => Math.abs(signs[a] + signs[b] + signs[c]) === 3;

  for (const [a, b] of triangles.filter((corners) => !isOneSided(corners)).flatMap(edgesOf)) {
    if (signs[a] * signs[b] >= 0) continue;
    const [point, share] = crossing(a, b);
    if (share < SNAP) [points[a], signs[a]] = [point, 0];
  }

  const cuts = new Map<string, number>();
  const cut = (a: number, b: number): number => {
    const edge = a < b ? `${a} ${b}` : `${b} ${a}`;
    if (!cuts.has(edge)) {
      cuts.set(edge, points.push(crossing(a, b)[0]) - 1);
      signs.push(0);
    }
    return cuts.get(edge)!;
  };
  const isPainted = (corners: number[]): boolean => {
    if (corners.some((corner) => signs[corner] !== 0)) return corners.some((corner) => signs[corner] < 0);
    const [a, b, c] = corners.map((corner) => points[corner]);
    return valueAt(region, project(shape, a.clone().add(b).add(c).divideScalar(3))) < 0;
  };

  surface.triangles = [];
  surface.materials = [];
  const split = (corners: number[]): number[][] => {
    const outline = edgesOf(corners).flatMap(([a, b]) => (signs[a] * signs[b] < 0 ? [a, cut(a, b)] : [a]));
    if (outline.length === 3) return [outline];
    return [-1, 1].map((sign) => outline.filter((corner) => signs[corner] !== sign));
  };
  triangles.forEach((corners, index) => {
    for (const piece of isOneSided(corners) ? [corners] : split(corners)) {
      for (let i = 2; i < piece.length; i++) {
        surface.triangles.push([piece[0], piece[i - 1], piece[i]]);
        surface.materials.push(isPainted(piece) ? material : materials[index]);
      }
    }
  });
}
