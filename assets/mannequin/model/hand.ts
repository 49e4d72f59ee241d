import { ease } from '../curves.js';
import { restOf } from '../skeleton.js';
import { join, loft, rod, type Field } from './fields.js';
import { chain, type Part } from './part.js';

const wrist = restOf('LeftHand');

const palm = loft(
  [
    [-0.025, -0.021, 0.021, -0.027, 0.027],
    [0.035, -0.021, 0.018, -0.038, 0.038],
    [0.104, -0.013, 0.014, -0.044, 0.044],
  ],
  0.5,
);

/** Each finger rests in a slight curl, so that most clips need no keys for it. */
const fingerBones = [
  [0.032, 0.97],
  [0.011, 1.03],
  [-0.011, 0.98],
  [-0.032, 0.8],
].flatMap(([z, size]) => {
  const middle = [0.095 + 0.042 * size, -0.014 * size, z] as const;
  const tip = [0.095 + 0.074 * size, -0.043 * size, 0.92 * z] as const;
  return [rod([0.09, 0, z], middle, 0.0135, 0.012), rod(middle, tip, 0.012, 0.0105)];
});
const thumbBase = rod([0.028, -0.008, 0.022], [0.066, -0.024, 0.053], 0.02, 0.014);
const thumbTip = rod([0.066, -0.024, 0.053], [0.102, -0.038, 0.058], 0.014, 0.011);

const thumb: Field = (x, y, z) => Math.min(thumbBase(x, y, z), thumbTip(x, y, z));
const mitt: Field = (x, y, z) => {
  let fingers = Infinity;
  for (const bone of fingerBones) fingers = Math.min(fingers, bone(x, y, z));
  return join(palm(x, y, z), fingers, 0.008);
};

const fromWrist =
  <T>(field: (x: number, y: number, z: number) => T) =>
  (x: number, y: number, z: number): T =>
    field(x - wrist.x, y - wrist.y, z - wrist.z);

export const hand: Part = {
  shape: fromWrist((x, y, z) => join(mitt(x, y, z), thumb(x, y, z), 0.01)),
  bounds: [
    [0.68, 1.37, -0.08],
    [0.93, 1.475, 0.07],
  ],
  cell: 0.005,
  triangles: 540,
  material: 'Suit',
  paint: [],
  weights: fromWrist((x, y, z) =>
    chain(
      'LeftLowerArm',
      ['LeftHand', ease(x, -0.075, 0.025)],
      ['LeftFingers', ease(x, 0.08, 0.108)],
      ['LeftFingerTips', ease(x - 0.6 * y, 0.132, 0.156)],
      ['LeftThumb', ease(mitt(x, y, z) - thumb(x, y, z), -0.008, 0.014)],
    ),
  ),
};
