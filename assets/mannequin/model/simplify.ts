import { MeshoptSimplifier } from 'meshoptimizer';
import type { Field } from './fields.js';
import type { PaintedSurface } from './paint.js';
import type { MaterialName } from './part.js';
import { gradient } from './polygonize.js';

/** How much a change of shading counts against a change of shape. */
const NORMAL_WEIGHT = 0.06;

/** Thins a surface to `count` triangles, keeping more of them where it curves and along its painted borders. */
export async function simplify(
  surface: PaintedSurface,
  shape: Field,
  count: number,
): Promise<PaintedSurface> {
  // A point on a border gets a copy for each material, which the simplifier takes for a seam and preserves.
  const copies: { point: number; material: MaterialName }[] = [];
  const copiesOfPoint = surface.points.map((): Partial<Record<MaterialName, number>> => ({}));
  const corners = surface.triangles.flatMap((triangle, i) => {
    const material = surface.materials[i];
    return triangle.map((point) => (copiesOfPoint[point][material] ??= copies.push({ point, material }) - 1));
  });
  const points = copies.map(({ point }) => surface.points[point]);

  await MeshoptSimplifier.ready;
  const [indices] = MeshoptSimplifier.simplifyWithAttributes(
    Uint32Array.from(corners),
    Float32Array.from(points.flatMap((point) => point.toArray())),
    3,
    Float32Array.from(points.flatMap((point) => gradient(shape, point, 0.003).normalize().toArray())),
    3,
    [NORMAL_WEIGHT, NORMAL_WEIGHT, NORMAL_WEIGHT],
    null,
    3 * count,
    1,
    ['Regularize'],
  );

  const kept = [...new Set(Array.from(indices, (copy) => copies[copy].point))];
  const renumbered = new Map(kept.map((point, index) => [point, index]));
  const triangles = Array.from({ length: indices.length / 3 }, (_, i) => [
    ...indices.subarray(3 * i, 3 * i + 3),
  ]);
  return {
    points: kept.map((point) => surface.points[point]),
    triangles: triangles.map((triangle) => triangle.map((copy) => renumbered.get(copies[copy].point)!)),
    materials: triangles.map(([copy]) => copies[copy].material),
  };
}
