import { ease } from '../curves.js';
import { ellipsoid, join, length, trim, type Field } from './fields.js';
import type { Part } from './part.js';

const skull = ellipsoid([0, 1.703, 0.003], [0.084, 0.097, 0.104]);
const face = ellipsoid([0, 1.648, 0.038], [0.066, 0.088, 0.07]);
const chin = ellipsoid([0, 1.588, 0.072], [0.032, 0.028, 0.03]);

const visor: Field = (x, y, z) => {
  const brow = y - 1.728 + 0.016 * ease(z, 0.1, 0);
  const cheek = 1.642 + 0.034 * ease(x, 0, 0.1) - y;
  return trim(Math.max(brow, cheek), 0.022 - z, 0.02);
};

export const head: Part = {
  shape: (x, y, z) => join(join(skull(x, y, z), face(x, y, z), 0.03), chin(x, y, z), 0.03),
  bounds: [
    [-0.11, 1.53, -0.13],
    [0.11, 1.82, 0.14],
  ],
  cell: 0.007,
  triangles: 700,
  material: 'Shell',
  paint: [
    ['Suit', visor],
    ['Accent', (_, y, z) => length(y - 1.686, z + 0.014) - 0.025],
  ],
  weights: () => ({ Head: 1 }),
};
