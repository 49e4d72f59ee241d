// A clearing is a convex patch of one flat face, in which a capsule touches no other scenery. A stride that stays in
// it needs no sweep. It is only a cache: such a stride gives the very bits that `walk` gives.
import type { Box3, Vector3 } from 'three';
import type { Controller } from '../controller.js';

// Each character's clearing is a row of numbers. What a stride reads stands first.
export const RADIUS = 0;
export const HEIGHT = 1;
export const UP = 2;
export const NORMAL = 5;
/** The box that the feet must stay in. */
export const REGION = 8;
/** How many ticks it has served. */
export const USES = 14;
/** Where the planes end. Each is a normal and a least value of normal·feet. */
export const END = 15;
export const PLANES = 16;
export const PLANES_END = PLANES + 16 * 4;
/** The box of all that a tick in it would look at. */
export const WATCHED = PLANES_END;
/** The sweeps to make before looking for another, and how many that was the last time. */
export const WAIT = WATCHED + 6;
export const LAST_WAIT = WAIT + 1;
const ROW = LAST_WAIT + 1;

/** Every character's clearing, and the one in hand. */
export class Clearings {
  rows = new Float64Array(0);
  /** Where the one in hand starts. */
  row = 0;

  /** Takes a character's in hand. */
  open({ surface }: Controller): this {
    this.row = surface.gridId * ROW;
    if (this.row >= this.rows.length) {
      const grown = new Float64Array(2 * (this.row + ROW));
      grown.set(this.rows);
      this.rows = grown;
    }
    return this;
  }

  /** Whether these feet are in it. */
  contains({ x, y, z }: Vector3): boolean {
    const { rows, row } = this;
    const box = row + REGION;
    if (!(x >= rows[box] && y >= rows[box + 1] && z >= rows[box + 2])) return false;
    if (!(x <= rows[box + 3] && y <= rows[box + 4] && z <= rows[box + 5])) return false;
    for (let at = row + PLANES, end = rows[row + END] | 0; at < end; at += 4)
      if (!(rows[at] * x + rows[at + 1] * y + rows[at + 2] * z >= rows[at + 3])) return false;
    return true;
  }

  has(field: number, { x, y, z }: Vector3): boolean {
    const { rows } = this;
    const at = this.row + field;
    return rows[at] === x && rows[at + 1] === y && rows[at + 2] === z;
  }

  read(field: number, out: Vector3): Vector3 {
    const { rows } = this;
    const at = this.row + field;
    out.x = rows[at];
    out.y = rows[at + 1];
    out.z = rows[at + 2];
    return out;
  }

  write(field: number, { x, y, z }: Vector3): void {
    const { rows } = this;
    const at = this.row + field;
    rows[at] = x;
    rows[at + 1] = y;
    rows[at + 2] = z;
  }

  readBox(field: number, out: Box3): Box3 {
    this.read(field, out.min);
    this.read(field + 3, out.max);
    return out;
  }

  writeBox(field: number, { min, max }: Box3): void {
    this.write(field, min);
    this.write(field + 3, max);
  }
}
