import { keyframes } from '../motion/keyframes.js';
import { add, STAND, standingFoot, type Clip } from '../motion/pose.js';

const DISTANCE = 3;
const END = 1.1;

const arm = {
  0: STAND.arm,
  0.1: [34, 14, 10, 70, 0, 20],
  0.21: [122, 16, 10, 44, -25, 70, -0.2],
  0.27: [122, 22, 14, 84, -45, 70, -0.2],
  0.34: [92, 30, 24, 128, -30, 60],
  0.46: [62, 26, 30, 124, 0, 40, 0.5],
  0.62: [50, 26, 20, 84, 5, 20, 0.5],
  0.8: [66, 24, 16, 52, 5, 20, 0.3],
  0.97: [14, 22, 10, 50, 8, 8],
  [END]: STAND.arm,
};

/** Pushes off from where it stands, and comes down from above on the place where it will stand. */
const foot = (sign: number, lag: number): Record<number, number[]> => ({
  0.04: standingFoot(sign),
  0.16: add(standingFoot(sign), [0, 0, 0, 52]),
  0.18: add(standingFoot(sign), [0, 0.05, 0.01, 66]),
  0.26: add(standingFoot(sign), [0, 0.3, 0.25, 110]),
  0.6: add(standingFoot(sign, DISTANCE), [0, 0.5, -0.1, -50]),
  [0.7 + lag]: add(standingFoot(sign, DISTANCE), [0, 0.06, 0, -24]),
  [0.74 + lag]: add(standingFoot(sign, DISTANCE), [0, 0, 0, -10]),
  [0.78 + lag]: standingFoot(sign, DISTANCE),
});

const leg = (lag: number): Record<number, number[]> => ({
  0.18: [0, 40, 3, 30, 40],
  0.26: [1, 44, 3, 44, 40],
  [0.33 + lag]: [1, 66, 5, 76, 36],
  [0.47 + lag]: [1, 104, 9, 116, 24],
  0.6: [1, 108, 9, 116, 5],
  0.7: [0, 108, 9, 116, 0],
});

/** A dive into a tucked roll over one shoulder, which comes up through a squat. */
export const roll: Clip = {
  name: 'Roll',
  duration: END,
  frames: 55,
  pose: keyframes({
    root: {
      0: [0, 0],
      0.06: [0, 0.1],
      0.16: [0, 0.44],
      0.33: [0, 1.2],
      0.62: [0, 2.32],
      0.78: [0, 2.78],
      0.95: [0, 2.97],
      [END]: [0, DISTANCE],
    },
    shift: {
      0: STAND.shift,
      0.13: [0, -0.19, 0],
      0.25: [0, -0.11, 0],
      0.36: [0, -0.3, 0],
      0.5: [0, -0.7, 0],
      0.62: [0, -0.82, 0],
      0.7: [0, -0.74, 0],
      0.8: [0, -0.53, 0],
      0.95: [0, -0.17, 0],
      [END]: STAND.shift,
    },
    hips: {
      0: STAND.hips,
      0.13: [46],
      0.25: [100],
      0.38: [172],
      0.5: [240],
      0.64: [316],
      0.78: [372],
      0.9: [382],
      [END]: [361],
    },
    chest: {
      0: STAND.chest,
      0.13: [62, 8],
      0.25: [130, 6, 6],
      0.38: [232, 0, -12],
      0.5: [302, 0, -8],
      0.64: [372],
      0.78: [412],
      0.9: [400],
      [END]: [360],
    },
    head: {
      0: STAND.head,
      0.13: [40],
      0.25: [146],
      0.38: [286, 0, -26],
      0.5: [350, 0, -14],
      0.64: [404],
      0.78: [402],
      0.9: [380],
      [END]: [360],
    },
    leftArm: arm,
    rightArm: arm,
    leftFoot: foot(1, 0),
    rightFoot: foot(-1, 0.02),
    leftLeg: leg(0),
    rightLeg: leg(0.06),
    settle: { 0.27: [0], 0.39: [1], 0.58: [1], 0.68: [0] },
  }),
};
