import { ease } from '../curves.js';
import { arm, ELBOW, KNEE, leg, onArm, onLeg, torso } from './anatomy.js';
import { length, trim, type Field } from './fields.js';
import type { Part } from './part.js';

const between = (value: number, from: number, to: number): number => Math.max(from - value, value - to);

/** Keeps paint off every shape but one. */
function only(shape: Field, region: Field): Field {
  return (x, y, z) => {
    const inside = region(x, y, z);
    return inside > 0 ? inside : Math.max(inside, shape(x, y, z) - 0.016);
  };
}

const breastplate = only(torso, (x, y, z) => {
  const front = 1.265 - 0.075 * ease(x, -0.02, 0.13);
  const back = 1.15 + 0.07 * ease(x, 0.01, 0.15);
  const hem = back + (front - back) * ease(z, -0.06, 0.06) - y;
  const collar = 0.088 - length(x, 0.85 * (z + 0.008), 0.8 * Math.min(y - 1.51, 0));
  const armhole = 0.112 - length(1.5 * (x - 0.215), 0.75 * (y - 1.41), 0.35 * (z + 0.015));
  return Math.max(trim(hem, armhole, 0.02), collar);
});
const chevron: Field = (x, y, z) => Math.max(Math.abs(y - 1.335 - 0.6 * x) - 0.016, x - 0.062, -z);
const spineStripe: Field = (x, y, z) =>
  Math.max(length(x, Math.max(Math.abs(y - 1.33) - 0.075, 0)) - 0.017, z);
const belt = only(torso, (_, y, z) => Math.abs(y - 1.035 + 0.12 * z) - 0.016);

const shoulderCap = only(
  arm,
  onArm((along, out) => trim(-0.046 - along + 0.55 * (0.045 - out), along - 0.075 - 0.7 * out, 0.04)),
);
const bracer = only(
  arm,
  onArm((along, _, z) => between(along, ELBOW + 0.035 + 0.5 * z, 0.5)),
);
const thighPlate = only(
  leg,
  onLeg((along, out, z) => {
    const top = 0.145 - 0.4 * out - 0.3 * z - along;
    return trim(top, along - (KNEE - 0.08 + 0.25 * z), 0.02);
  }),
);
const greave = only(
  leg,
  onLeg((along, _, z) => between(along, KNEE + 0.065 - 0.6 * z, 0.77)),
);

/** Light plates over a dark suit. The suit shows at every joint, where it hides the skin's folds. */
export const OUTFIT: Part['paint'] = [
  [
    'Shell',
    (x, y, z) => Math.min(breastplate(x, y, z), bracer(x, y, z), thighPlate(x, y, z), greave(x, y, z)),
  ],
  [
    'Accent',
    (x, y, z) => Math.min(shoulderCap(x, y, z), chevron(x, y, z), spineStripe(x, y, z), belt(x, y, z)),
  ],
];
