import { Vector3 } from 'three';
import { radians } from '../curves.js';
import { indexOf, restOf, restPose, SIDES, signOf } from '../skeleton.js';
import { ellipsoid, join, loft, rod, type Field } from './fields.js';

const ARM_DROP = radians(46);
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
export const onArm = onLimb('LeftUpperArm', ARM_DROP);
export const onLeg = onLimb('LeftUpperLeg', Math.PI / 2 - LEG_SPREAD);
export const ELBOW = 0.285;
export const KNEE = 0.43;

const trunk = loft(
  [
    [0.85, -0.04, 0.04, -0.055, 0.045],
    [0.9, -0.11, 0.11, -0.095, 0.08],
    [0.97, -0.148, 0.148, -0.108, 0.092],
    [1.04, -0.142, 0.142, -0.094, 0.096],
    [1.12, -0.13, 0.13, -0.079, 0.098],
    [1.2, -0.142, 0.142, -0.092, 0.11],
    [1.29, -0.165, 0.165, -0.115, 0.129],
    [1.36, -0.174, 0.174, -0.125, 0.13],
    [1.44, -0.168, 0.168, -0.118, 0.096],
    [1.49, -0.125, 0.125, -0.098, 0.052],
    [1.53, -0.05, 0.05, -0.07, 0.01],
  ],
  0.4,
  0.04,
);
const buttock = ellipsoid([0.058, 0.94, -0.04], [0.085, 0.09, 0.074]);
const trapezius = rod([0.02, 1.505, -0.028], [0.165, 1.455, -0.022], 0.04, 0.038);
const neck = rod([0, 1.47, -0.02], [0, 1.63, 0], 0.062, 0.054);

export const torso: Field = (x, y, z) => {
  const core = trunk(y, x, z);
  if (y < 1.15) return join(core, buttock(x, y, z), 0.025);
  return join(join(core, trapezius(x, y, z), 0.03), neck(x, y, z), 0.025);
};

const armLoft = loft([
  [0, -0.04, 0.045, -0.048, 0.048],
  [0.09, -0.046, 0.048, -0.053, 0.05],
  [0.17, -0.045, 0.045, -0.053, 0.055],
  [0.275, -0.037, 0.037, -0.04, 0.036],
  [0.355, -0.043, 0.045, -0.047, 0.047],
  [0.46, -0.029, 0.03, -0.035, 0.035],
  [0.52, -0.026, 0.026, -0.032, 0.032],
  [0.545, -0.026, 0.026, -0.032, 0.032],
]);
const deltoid = ellipsoid([0.032, 0.007, 0], [0.086, 0.062, 0.069]);
export const arm = onArm((along, out, z) => join(armLoft(along, out, z), deltoid(along, out, z), 0.015));

const legLoft = loft([
  [-0.06, -0.05, 0.05, -0.055, 0.055],
  [0.03, -0.076, 0.078, -0.08, 0.086],
  [0.14, -0.08, 0.083, -0.082, 0.096],
  [0.28, -0.066, 0.069, -0.064, 0.082],
  [0.41, -0.05, 0.05, -0.047, 0.058],
  [0.47, -0.048, 0.05, -0.054, 0.05],
  [0.565, -0.055, 0.059, -0.08, 0.045],
  [0.72, -0.038, 0.04, -0.051, 0.039],
  [0.8, -0.033, 0.034, -0.04, 0.036],
  [0.86, -0.028, 0.028, -0.034, 0.032],
]);
const kneecap = ellipsoid([KNEE - 0.01, 0, 0.036], [0.048, 0.036, 0.028]);
export const leg = onLeg((along, out, z) => join(legLoft(along, out, z), kneecap(along, out, z), 0.012));

export const alongArm = onArm((along) => along);
export const alongLeg = onLeg((along) => along);

/** Positive below the crease between trunk and thigh, which rises from the groin to the hip. */
export const belowGroin = (x: number, y: number): number => 0.8 * (0.935 - y) + 0.6 * (x - 0.09);
