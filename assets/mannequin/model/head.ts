import { ease } from '../curves.js';
import { ellipsoid, join, rod, trim, type Field } from './fields.js';
import type { Part } from './part.js';

const skull = ellipsoid([0, 1.7, 0.002], [0.089, 0.1, 0.11]);
const face = ellipsoid([0, 1.645, 0.032], [0.073, 0.082, 0.078]);
const jaw = rod([0, 1.635, -0.012], [0, 1.598, 0.064], 0.064, 0.036);

const visor: Field = (x, y, z) => {
  const brow = y - 1.73 + 0.03 * ease(z, 0.11, -0.01);
  const cheek = 1.64 + 0.022 * ease(x, -0.01, 0.08) - y;
  return trim(Math.max(brow, cheek), -z, 0.01);
};
const crest: Field = (x, y, z) => Math.max(x - 0.016, 1.705 + 0.45 * z - y);

export const head: Part = {
  shape: (x, y, z) => join(join(skull(x, y, z), face(x, y, z), 0.025), jaw(x, y, z), 0.02),
  bounds: [
    [-0.11, 1.53, -0.13],
    [0.11, 1.82, 0.14],
  ],
  cell: 0.007,
  triangles: 860,
  material: 'Shell',
  paint: [
    ['Suit', visor],
    ['Accent', crest],
  ],
  weights: () => ({ Head: 1 }),
};
