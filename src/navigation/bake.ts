import type { NavMesh } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import { Box3, MathUtils, Vector3 } from 'three';
import type { TriangleBatch } from '../index.js';
import type { NavmeshSettings } from './options.js';

/** Cells grow to keep to the first number. With more than the second, a build would take minutes or run out of memory. */
const [USUAL_CELLS, MOST_CELLS] = [250_000, 8_000_000];
/** Cells from the feet to the head, and the most that Recast can count upward. */
const [CELLS_TALL, MOST_LAYERS] = [72, 8000];
/** In radii: the longest edge of a polygon along a wall, and how often the height of the ground is sampled. */
const [LONGEST_EDGE, DETAIL_SPACING] = [40, 6];
/** Keeps a size that is a whole number of cells from being rounded to the next. */
const ROUNDING = 1e-6;

function merge(batches: readonly TriangleBatch[]): { positions: number[]; indices: number[]; box: Box3 } {
  const [positions, indices]: number[][] = [[], []];
  const [box, vertex] = [new Box3(), new Vector3()];
  for (const batch of batches) {
    for (const index of batch.indices) indices.push(index + positions.length / 3);
    for (let at = 0; at < batch.vertices.length; at += 3) {
      box.expandByPoint(vertex.fromArray(batch.vertices, at).add(batch.origin));
      positions.push(vertex.x, vertex.y, vertex.z);
    }
  }
  return { positions, indices, box };
}

/** Runs Recast, which takes its sizes in cells. */
export function bake(batches: readonly TriangleBatch[], settings: NavmeshSettings): NavMesh {
  const { radius, height, stepHeight, maxSlope, bounds } = settings;
  const { positions, indices, box } = merge(batches);
  box.max.y += height;
  if (bounds && box.intersect(bounds).isEmpty())
    throw new RangeError('The option "bounds" holds none of the level. Give a box round it, in world space.');
  const { x, y, z } = box.getSize(new Vector3());
  const cs =
    settings.cellSize ??
    radius / MathUtils.clamp(Math.floor(radius / Math.sqrt((x * z) / USUAL_CELLS)), 2, 4);
  const ch = Math.max(height / CELLS_TALL, y / MOST_LAYERS);
  if ((x * z) / cs ** 2 > MOST_CELLS) {
    throw new RangeError(
      `The level is ${Math.round(x)} by ${Math.round(z)} m, which is too large for cells of ${cs.toPrecision(2)} m. ` +
        'Give "bounds" round the part that is walked on, or a larger "cellSize".',
    );
  }
  const result = generateSoloNavMesh(positions, indices, {
    bounds: [box.min.toArray(), box.max.toArray()],
    cs,
    ch,
    walkableRadius: Math.ceil(radius / cs - ROUNDING),
    walkableHeight: Math.max(Math.ceil(height / ch - ROUNDING), 3),
    // Heights are rounded to cells, so a step may be up to one taller than Recast thinks.
    walkableClimb: Math.max(Math.floor(stepHeight / ch + ROUNDING) - 1, 1),
    walkableSlopeAngle: MathUtils.radToDeg(maxSlope),
    maxEdgeLen: Math.round((LONGEST_EDGE * radius) / cs),
    maxSimplificationError: 1,
    detailSampleDist: Math.max((DETAIL_SPACING * radius) / cs, 1),
    detailSampleMaxError: 4,
  });
  if (result.success) return result.navMesh;
  throw new Error(
    `buildNavmesh() found nowhere to walk (Recast: ${result.error}). ` +
      `The level needs ground that faces +Y and is over ${2 * radius} m wide.`,
  );
}
