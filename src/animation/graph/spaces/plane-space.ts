import type { BlendSpace, Mix } from './blend-space.js';

/**
 * Points anywhere on a plane, by gradient bands: a point's weight falls from 1 to 0 on the way to each
 * other point, and the least of those counts. It is exact at every point, and continuous everywhere.
 */
export class PlaneSpace implements BlendSpace {
  readonly pacedPoints = 0;

  constructor(
    private readonly slots: readonly [number, number],
    private readonly positions: readonly (readonly [number, number])[],
  ) {}

  place(parameters: readonly number[], { weights }: Mix): void {
    const { positions, slots } = this;
    for (let point = 0; point < positions.length; point++) {
      const own = positions[point];
      const x = parameters[slots[0]] - own[0];
      const y = parameters[slots[1]] - own[1];
      let weight = 1;
      for (let other = 0; other < positions.length && weight > 0; other++) {
        if (other === point) continue;
        const toX = positions[other][0] - own[0];
        const toY = positions[other][1] - own[1];
        weight = Math.min(weight, 1 - (x * toX + y * toY) / (toX * toX + toY * toY));
      }
      weights[point] = Math.max(0, weight);
    }
  }
}
