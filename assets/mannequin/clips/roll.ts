import { keyframes } from '../motion/keyframes.js';
import { STAND, standingFoot, type Clip } from '../motion/pose.js';

const DISTANCE = 3;
const END = 1.1;

const arm = {
  0: STAND.arm,
  0.1: [30, 14, 10, 60, 0, 20],
  0.24: [128, 14, 10, 26, -30, 70, -0.2],
  0.33: [132, 20, 20, 70, -40, 70],
  0.45: [84, 22, 30, 118, 0, 40, 0.5],
  0.62: [52, 22, 24, 84, 5, 20, 0.5],
  0.8: [62, 20, 16, 44, 5, 20, 0.3],
  0.96: [8, 14, 14, 40, 8, 8],
  [END]: STAND.arm,
};

/** Pushes off from standing, then lands in the place where it will stand. */
const foot = (sign: number): Record<number, number[]> => ({
  0: standingFoot(sign),
  0.05: standingFoot(sign),
  0.17: standingFoot(sign).with(3, 55),
  0.3: standingFoot(sign).with(3, 55),
  0.5: standingFoot(sign, DISTANCE),
  [END]: standingFoot(sign, DISTANCE),
});

const leg = (lag: number): Record<number, number[]> => ({
  0.15: [0, 30, 3, 30, 30],
  0.22: [1, 34, 3, 28, 40],
  [0.33 + lag]: [1, 48, 5, 50, 36],
  [0.5 + lag]: [1, 104, 8, 112, 24],
  0.67: [1, 116, 7, 122, 0],
  0.77: [0, 116, 7, 122, -10],
});

/** A dive into a tucked forward roll, which comes up through a squat. */
export const roll: Clip = {
  name: 'Roll',
  duration: END,
  frames: 55,
  pose: keyframes({
    root: {
      0: [0, 0],
      0.06: [0, 0.09],
      0.16: [0, 0.42],
      0.33: [0, 1.2],
      0.62: [0, 2.32],
      0.78: [0, 2.79],
      0.95: [0, 2.97],
      [END]: [0, DISTANCE],
    },
    shift: {
      0: STAND.shift,
      0.13: [0, -0.17, 0],
      0.26: [0, -0.1, 0],
      0.36: [0, -0.22, 0],
      0.5: [0, -0.6, 0],
      0.64: [0, -0.76, 0],
      0.78: [0, -0.58, 0],
      0.95: [0, -0.17, 0],
      [END]: STAND.shift,
    },
    hips: {
      0: STAND.hips,
      0.13: [42],
      0.26: [96],
      0.38: [156],
      0.5: [230],
      0.64: [310],
      0.78: [368],
      0.9: [380],
      [END]: [361],
    },
    chest: {
      0: STAND.chest,
      0.13: [56],
      0.26: [122],
      0.38: [212],
      0.5: [292],
      0.64: [366],
      0.78: [408],
      0.9: [398],
      [END]: [360],
    },
    head: {
      0: STAND.head,
      0.13: [34],
      0.26: [128],
      0.38: [262],
      0.5: [342],
      0.64: [402],
      0.78: [402],
      0.9: [378],
      [END]: [360],
    },
    leftArm: arm,
    rightArm: arm,
    leftFoot: foot(1),
    rightFoot: foot(-1),
    leftLeg: leg(0),
    rightLeg: leg(0.04),
    settle: { 0.24: [0], 0.34: [1], 0.64: [1], 0.76: [0] },
  }),
};
