import type { Heightfield } from '@dimforge/rapier3d-compat';
import { Box3, Vector3 } from 'three';
import { DENSE, type PieceList } from './piece-list.js';
import type { ShapeFrame } from './shape-frame.js';

/** A cluster of this many cells opens into triangles. */
const LEAF_CELLS = 4;

const cluster = new Box3();

/** A heightfield's triangles, cut as Rapier cuts them. Rows run along Z and columns along X. */
export class HeightGrid {
  /** Half the size of a box around it. */
  readonly half: Vector3;
  private readonly heights: Float32Array;
  private readonly scale = new Vector3();
  private readonly rows: number;
  private readonly columns: number;

  constructor({ heights, nrows, ncols, scale }: Heightfield) {
    this.heights = heights;
    this.rows = nrows;
    this.columns = ncols;
    const { x, y, z } = this.scale.copy(scale);
    const tallest = this.heights.reduce(
      (most, height) => Math.max(most, Number.isFinite(height) ? Math.abs(height) : 0),
      0,
    );
    this.half = new Vector3(Math.abs(x / 2), Math.abs(y * tallest), Math.abs(z / 2));
  }

  /** Adds the triangles of the cells that meet `box`, which is in the collider's frame. */
  collect({ min, max }: Box3, frame: ShapeFrame, pieces: PieceList): void {
    const { rows, columns, scale } = this;
    const column = Math.max(Math.floor((min.x / scale.x + 0.5) * columns), 0);
    const row = Math.max(Math.floor((min.z / scale.z + 0.5) * rows), 0);
    const width = Math.min(Math.floor((max.x / scale.x + 0.5) * columns) + 1, columns) - column;
    const depth = Math.min(Math.floor((max.z / scale.z + 0.5) * rows) + 1, rows) - row;
    if (pieces.takesClusters && width > 0 && width * depth > DENSE)
      this.addCluster(column, row, width, depth, frame, pieces);
    else this.addCells(column, row, width, depth, frame, pieces, min.y, max.y);
  }

  /** Of `width` columns and `depth` rows, from the first of each. */
  private addCluster(
    column: number,
    row: number,
    width: number,
    depth: number,
    frame: ShapeFrame,
    pieces: PieceList,
  ): void {
    const { heights, rows } = this;
    let lowest = Infinity;
    let highest = -Infinity;
    for (let x = column; x <= column + width; x++) {
      for (let z = row; z <= row + depth; z++) {
        const height = heights[x * (rows + 1) + z];
        if (!Number.isFinite(height)) continue;
        lowest = Math.min(lowest, height);
        highest = Math.max(highest, height);
      }
    }
    if (lowest > highest) return;
    this.corner(row, column, cluster.min).y = lowest * this.scale.y;
    this.corner(row + depth, column + width, cluster.max).y = highest * this.scale.y;
    pieces.addCluster(cluster, frame, 0, () => {
      if (width * depth <= LEAF_CELLS) return this.addCells(column, row, width, depth, frame, pieces);
      // The longer side is halved.
      const [x, z] = width > depth ? [width >> 1, 0] : [0, depth >> 1];
      this.addCluster(column, row, x || width, z || depth, frame, pieces);
      this.addCluster(column + x, row + z, width - x, depth - z, frame, pieces);
    });
  }

  /** Adds those of the cells' triangles that reach between two heights. */
  private addCells(
    firstColumn: number,
    firstRow: number,
    width: number,
    depth: number,
    frame: ShapeFrame,
    pieces: PieceList,
    lowest = -Infinity,
    highest = Infinity,
  ): void {
    for (let column = firstColumn; column < firstColumn + width; column++) {
      for (let row = firstRow; row < firstRow + depth; row++) {
        for (let half = 0; half < 2; half++) {
          const triangle = pieces.spareTriangle();
          const { a, b, c } = triangle;
          this.corner(row + half, column, a);
          this.corner(row + 1, column + half, b);
          this.corner(row, column + 1, c);
          // A height that is not finite makes a hole.
          if (!Number.isFinite(a.y + b.y + c.y)) continue;
          if (Math.min(a.y, b.y, c.y) <= highest && Math.max(a.y, b.y, c.y) >= lowest) {
            pieces.addTriangle(triangle, frame, 0);
          }
        }
      }
    }
  }

  private corner(row: number, column: number, target: Vector3): Vector3 {
    const height = this.heights[column * (this.rows + 1) + row];
    return target.set(column / this.columns - 0.5, height, row / this.rows - 0.5).multiply(this.scale);
  }
}
