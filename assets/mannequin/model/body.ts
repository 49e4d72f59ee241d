import { ease } from '../curves.js';
import { alongArm, alongLeg, arm, belowGroin, ELBOW, KNEE, leg, torso } from './anatomy.js';
import { join } from './fields.js';
import { OUTFIT } from './outfit.js';
import { chain, type Part, type Weights } from './part.js';

function weights(x: number, y: number, z: number): Weights {
  const armAt = alongArm(x, y, z);
  const nearArm = ease(Math.min(torso(x, y, z), leg(x, y, z)) - arm(x, y, z), -0.05, 0.035);
  const armWeights = chain(
    'LeftUpperArm',
    ['LeftLowerArm', ease(armAt, ELBOW - 0.04, ELBOW + 0.04)],
    ['LeftHand', ease(armAt, 0.46, 0.56)],
  );
  const legAt = alongLeg(x, y, z);
  // The groin follows both thighs, or it would be left behind as a spike in a crouch.
  const otherThigh = ease(x, 0.055, -0.055) * ease(y, 0.79, 0.85);
  const legWeights = chain(
    'LeftUpperLeg',
    ['RightUpperLeg', otherThigh],
    ['LeftLowerLeg', ease(legAt, KNEE - 0.055, KNEE + 0.055)],
    ['LeftFoot', ease(legAt, 0.78, 0.86)],
  );
  // The buttock stretches over a long way, while the front of the hip folds in a short one.
  const hipBlend = 0.06 + 0.05 * ease(z, 0.03, -0.08);
  return chain(
    'Hips',
    ['Spine', ease(y, 1.0, 1.15)],
    ['Chest', ease(y, 1.14, 1.31)],
    ['Neck', ease(y + 0.3 * z, 1.47, 1.54) * ease(x, 0.11, 0.05)],
    ['Head', ease(y, 1.55, 1.63)],
    ['LeftShoulder', ease(x, 0.05, 0.17) * ease(y, 1.28, 1.44)],
    [legWeights, ease(belowGroin(x, y), -hipBlend, hipBlend) * ease(y, 1.1, 1.02)],
    [armWeights, ease(armAt, -0.07, 0.075) * nearArm],
  );
}

export const body: Part = {
  shape: (x, y, z) => {
    const withLegs = y < 1.1 ? join(torso(x, y, z), leg(x, y, z), 0.02) : torso(x, y, z);
    return y > 0.9 ? join(withLegs, arm(x, y, z), 0.012) : withLegs;
  },
  bounds: [
    [-0.62, 0.05, -0.16],
    [0.62, 1.7, 0.16],
  ],
  cell: 0.01,
  triangles: 4700,
  material: 'Suit',
  paint: OUTFIT,
  weights,
  posed: true,
};
