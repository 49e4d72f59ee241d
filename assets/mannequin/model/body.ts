import { Vector3 } from 'three';
import { ease, radians } from '../curves.js';
import { indexOf, restOf, restPose, SIDES, signOf } from '../skeleton.js';
import { ellipsoid, join, length, loft, rod, trim, type Field } from './fields.js';
import { chain, type Part, type Weights } from './part.js';

const ARM_DROP = radians(55);
const LEG_SPREAD = radians(5);

/** The body is sculpted with its arms lowered, so that the shoulders are at their best where clips hold them. */
export const SCULPT_POSE = restPose();
for (const side of SIDES) {
  const axis = new Vector3(0, 0, signOf(side));
  SCULPT_POSE.rotations[indexOf(`${side}UpperArm`)].setFromAxisAngle(axis, -ARM_DROP);
  SCULPT_POSE.rotations[indexOf(`${side}UpperLeg`)].setFromAxisAngle(axis, LEG_SPREAD);
}

/** Places a field of (along the limb, outward, forward) on a limb that points `angle` below +X. */
function onLimb(joint: string, angle: number): (field: Field) => Field {
  const { x: ox, y: oy, z: oz } = restOf(joint);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return (field) => (x, y, z) =>
    field((x - ox) * cos - (y - oy) * sin, (x - ox) * sin + (y - oy) * cos, z - oz);
}
const onArm = onLimb('LeftUpperArm', ARM_DROP);
const onLeg = onLimb('LeftUpperLeg', Math.PI / 2 - LEG_SPREAD);
const ELBOW = 0.285;
const KNEE = 0.43;

const trunk = loft(
  [
    [0.85, -0.04, 0.04, -0.05, 0.035],
    [0.9, -0.11, 0.11, -0.085, 0.072],
    [0.97, -0.148, 0.148, -0.1, 0.088],
    [1.04, -0.14, 0.14, -0.088, 0.093],
    [1.12, -0.124, 0.124, -0.072, 0.095],
    [1.2, -0.137, 0.137, -0.088, 0.106],
    [1.29, -0.161, 0.161, -0.113, 0.122],
    [1.37, -0.172, 0.172, -0.124, 0.118],
    [1.44, -0.165, 0.165, -0.116, 0.082],
    [1.49, -0.12, 0.12, -0.088, 0.035],
  ],
  0.3,
  0.04,
);
const pectoral = ellipsoid([0.072, 1.36, 0.07], [0.092, 0.072, 0.062]);
const buttock = ellipsoid([0.066, 0.935, -0.05], [0.08, 0.095, 0.076]);
const trapezius = rod([0.02, 1.505, -0.04], [0.165, 1.455, -0.025], 0.036, 0.034);
const neck = rod([0, 1.47, -0.025], [0, 1.63, 0], 0.056, 0.047);

const torso: Field = (x, y, z) => {
  const core = trunk(y, x, z);
  if (y < 1.15) return join(core, buttock(x, y, z), 0.025);
  const chest = join(core, pectoral(x, y, z), 0.02);
  return join(join(chest, trapezius(x, y, z), 0.03), neck(x, y, z), 0.025);
};

const armLoft = loft([
  [0, -0.04, 0.045, -0.048, 0.048],
  [0.09, -0.046, 0.048, -0.053, 0.05],
  [0.17, -0.045, 0.045, -0.053, 0.055],
  [0.275, -0.037, 0.037, -0.04, 0.036],
  [0.355, -0.043, 0.045, -0.047, 0.047],
  [0.46, -0.029, 0.03, -0.035, 0.035],
  [0.545, -0.022, 0.022, -0.029, 0.029],
]);
const deltoid = ellipsoid([0.026, 0.008, 0], [0.092, 0.06, 0.067]);
const arm = onArm((along, out, z) => join(armLoft(along, out, z), deltoid(along, out, z), 0.015));

const legLoft = loft([
  [-0.06, -0.05, 0.05, -0.055, 0.055],
  [0.03, -0.076, 0.078, -0.08, 0.086],
  [0.14, -0.08, 0.083, -0.082, 0.096],
  [0.28, -0.066, 0.069, -0.064, 0.082],
  [0.41, -0.05, 0.05, -0.047, 0.058],
  [0.47, -0.048, 0.05, -0.054, 0.05],
  [0.565, -0.055, 0.059, -0.08, 0.045],
  [0.72, -0.035, 0.037, -0.046, 0.035],
  [0.8, -0.029, 0.03, -0.036, 0.033],
  [0.86, -0.029, 0.03, -0.036, 0.033],
]);
const kneecap = ellipsoid([KNEE - 0.01, 0, 0.036], [0.048, 0.036, 0.028]);
const leg = onLeg((along, out, z) => join(legLoft(along, out, z), kneecap(along, out, z), 0.012));

const alongArm = onArm((along) => along);
const alongLeg = onLeg((along) => along);

/** Positive below the crease between trunk and thigh, which rises from the groin to the hip. */
const belowGroin = (x: number, y: number): number => 0.8 * (0.935 - y) + 0.6 * (x - 0.09);

function weights(x: number, y: number, z: number): Weights {
  const armAt = alongArm(x, y, z);
  const nearArm = ease(Math.min(torso(x, y, z), leg(x, y, z)) - arm(x, y, z), -0.05, 0.035);
  const armWeights = chain(
    'LeftUpperArm',
    ['LeftLowerArm', ease(armAt, ELBOW - 0.04, ELBOW + 0.04)],
    ['LeftHand', ease(armAt, 0.46, 0.56)],
  );
  const legAt = alongLeg(x, y, z);
  const legWeights = chain(
    'LeftUpperLeg',
    ['LeftLowerLeg', ease(legAt, KNEE - 0.055, KNEE + 0.055)],
    ['LeftFoot', ease(legAt, 0.78, 0.86)],
  );
  // The buttock stretches over a long way, while the front of the hip folds in a short one.
  const hipBlend = 0.06 + 0.05 * ease(z, 0.03, -0.08);
  const offCentre = Math.max(ease(x, 0, 0.05), ease(y, 0.85, 0.8));
  return chain(
    'Hips',
    ['Spine', ease(y, 1.0, 1.15)],
    ['Chest', ease(y, 1.14, 1.31)],
    ['Neck', ease(y + 0.3 * z, 1.47, 1.54) * ease(x, 0.11, 0.05)],
    ['Head', ease(y, 1.55, 1.63)],
    ['LeftShoulder', ease(x, 0.05, 0.17) * ease(y, 1.28, 1.44)],
    [legWeights, ease(belowGroin(x, y), -hipBlend, hipBlend) * offCentre * ease(y, 1.1, 1.02)],
    [armWeights, ease(armAt, -0.075, 0.05) * nearArm],
  );
}

const between = (value: number, from: number, to: number): number => Math.max(from - value, value - to);
const onlyArm = (field: Field): Field => {
  const placed = onArm(field);
  return (x, y, z) => Math.max(placed(x, y, z), arm(x, y, z) - 0.012);
};
const onlyLeg = (field: Field): Field => {
  const placed = onLeg(field);
  return (x, y, z) => Math.max(placed(x, y, z), leg(x, y, z) - 0.03);
};

const vest: Field = (x, y, z) => {
  const hem = 1.27 - 0.075 * ease(x, -0.02, 0.14) - 0.07 * ease(z, 0.02, -0.1) * ease(x, 0.16, -0.02) - y;
  const collar = 0.088 - length(x, 0.8 * (z + 0.005), 0.6 * Math.min(y - 1.51, 0));
  const armhole = x - 0.138 - 0.09 * ease(y, 1.4, 1.18);
  return Math.max(trim(hem, armhole, 0.02), collar, torso(x, y, z) - 0.02);
};
const chevron: Field = (x, y, z) =>
  Math.max(Math.abs(y - 1.345 - 0.55 * x) - 0.015, x - 0.07, 0.03 - Math.abs(z));
const shoulderCap = onlyArm((along, out) => trim(-0.042 - along, along - 0.055 - 1.1 * out, 0.03));
const forearm = onlyArm((along, _, z) => between(along, ELBOW + 0.04 + 0.4 * z, 0.505));
const thigh: Field = (x, y, z) =>
  Math.max(
    0.045 - belowGroin(x, y) + 0.05 * ease(z, 0.02, -0.08),
    alongLeg(x, y, z) - (KNEE - 0.065 + 0.15 * z),
    leg(x, y, z) - 0.03,
  );
const shin = onlyLeg((along, _, z) => between(along, KNEE + 0.045 - 0.55 * z, 0.765));

export const body: Part = {
  shape: (x, y, z) => {
    const withLegs = y < 1.1 ? join(torso(x, y, z), leg(x, y, z), 0.02) : torso(x, y, z);
    return y > 0.9 ? join(withLegs, arm(x, y, z), 0.018) : withLegs;
  },
  bounds: [
    [-0.56, 0.05, -0.16],
    [0.56, 1.7, 0.16],
  ],
  cell: 0.01,
  triangles: 4000,
  material: 'Suit',
  paint: [
    ['Shell', vest],
    ['Shell', forearm],
    ['Shell', thigh],
    ['Shell', shin],
    ['Accent', shoulderCap],
    ['Accent', chevron],
  ],
  weights,
  posed: true,
};
