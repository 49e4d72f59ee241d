import { ease } from '../curves.js';
import { restOf } from '../skeleton.js';
import { join, loft, rod, trim } from './fields.js';
import { chain, type Part } from './part.js';

const ankle = restOf('LeftFoot');
const toes = restOf('LeftToes');

/** The sections reach below the ground, which cuts the sole flat. */
const last = loft(
  [
    [-0.066, -0.024, 0.024, -0.04, 0.075],
    [-0.035, -0.041, 0.041, -0.06, 0.105],
    [0.03, -0.044, 0.045, -0.07, 0.112],
    [0.085, -0.049, 0.051, -0.05, 0.082],
    [0.135, -0.052, 0.052, -0.035, 0.06],
    [0.18, -0.045, 0.038, -0.025, 0.051],
    [0.212, -0.028, 0.014, -0.01, 0.04],
  ],
  0.35,
  0.025,
);
const collar = rod([0, 0.06, -0.006], [0, 0.13, -0.002], 0.047, 0.045);

/** The heel is bevelled to rock on, and the toe springs up. */
const soleHeight = (z: number): number => 0.3 * Math.max(-0.035 - z, 0) + 0.15 * Math.max(z - 0.165, 0);

export const shoe: Part = {
  shape: (x, y, z) => {
    const upper = join(last(z, x - ankle.x, y), collar(x - ankle.x, y, z), 0.02);
    return trim(trim(upper, y - 0.14 - 0.2 * z, 0.01), soleHeight(z) - y, 0.008);
  },
  bounds: [
    [0.02, -0.015, -0.09],
    [0.16, 0.17, 0.23],
  ],
  cell: 0.006,
  triangles: 620,
  material: 'Accent',
  paint: [
    ['Shell', (_, y, z) => y - 0.027 - 0.012 * ease(z, 0.12, -0.02)],
    ['Suit', (_, y, z) => y - soleHeight(z) - 0.006],
  ],
  weights: (_, y, z) =>
    chain(
      'LeftFoot',
      ['LeftToes', ease(z, toes.z - 0.025, toes.z + 0.015)],
      ['LeftLowerLeg', ease(y - 0.4 * Math.max(z - 0.02, 0), 0.075, 0.15)],
    ),
};
