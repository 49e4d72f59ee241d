import { length, trim } from './fields.js';
import type { Part } from './part.js';

/** A disc on the side of the helmet. As a piece of its own it meets the helmet in a sharp crease. */
export const ear: Part = {
  shape: (x, y, z) => trim(length(y - 1.676, z + 0.008) - 0.032, Math.abs(x - 0.083) - 0.015, 0.012),
  bounds: [
    [0.055, 1.63, -0.055],
    [0.11, 1.72, 0.04],
  ],
  cell: 0.003,
  triangles: 170,
  material: 'Suit',
  paint: [],
  weights: () => ({ Head: 1 }),
};
