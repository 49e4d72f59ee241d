import { Vector3 } from 'three';
import type { Obstacles } from './obstacles.js';

/** In metres. Nearer to its full length than this, a boom is back out. */
const FULLY_OUT = 1e-4;

const direction = /* @__PURE__ */ new Vector3();

/** An arm that shortens at once to stay out of walls, and lengthens gently. */
export class Boom {
  length = 0;
  private limit = Infinity;

  constructor(private readonly obstacles: Obstacles) {}

  /** Moves `point` along `offset` as far as the arm now goes. It regains the share `ease` of what it has lost. */
  extend(point: Vector3, offset: Vector3, radius: number, ease: number): void {
    const wanted = offset.length();
    direction.copy(offset).normalize();
    if (this.limit < wanted) this.limit += (wanted - this.limit) * ease;
    if (this.limit > wanted - FULLY_OUT) this.limit = Infinity;
    const reach = Math.min(wanted, this.limit);
    this.length = reach > 0 ? this.obstacles.freeDistance(point, direction, reach, radius) : 0;
    if (this.length < reach) this.limit = this.length;
    point.addScaledVector(direction, this.length);
  }
}
