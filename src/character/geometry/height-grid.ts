import type { Heightfield } from '@dimforge/rapier3d-compat';
import { Vector3, type Box3 } from 'three';
import type { PieceList } from './piece-list.js';
import type { ShapeFrame } from './shape-frame.js';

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
    const firstColumn = Math.max(Math.floor((min.x / scale.x + 0.5) * columns), 0);
    const lastColumn = Math.min(Math.floor((max.x / scale.x + 0.5) * columns), columns - 1);
    const firstRow = Math.max(Math.floor((min.z / scale.z + 0.5) * rows), 0);
    const lastRow = Math.min(Math.floor((max.z / scale.z + 0.5) * rows), rows - 1);
    for (let column = firstColumn; column <= lastColumn; column++) {
      for (let row = firstRow; row <= lastRow; row++) {
        for (let half = 0; half < 2; half++) {
          const triangle = pieces.spareTriangle();
          const { a, b, c } = triangle;
          this.corner(row + half, column, a);
          this.corner(row + 1, column + half, b);
          this.corner(row, column + 1, c);
          // A height that is not finite makes a hole.
          if (!Number.isFinite(a.y + b.y + c.y)) continue;
          if (Math.min(a.y, b.y, c.y) <= max.y && Math.max(a.y, b.y, c.y) >= min.y) {
            pieces.addTriangle(triangle, frame, 0);
          }
        }
      }
    }
  }

  private corner(row: number, column: number, target: Vector3): void {
    const height = this.heights[column * (this.rows + 1) + row];
    target.set(column / this.columns - 0.5, height, row / this.rows - 0.5).multiply(this.scale);
  }
}
