import { freeKeyframes, press } from '../motion/keyframes.js';
import { add, STAND, standingFoot, type Clip } from '../motion/pose.js';

const HEIGHT = 1;
const WALL = 0.75;
const DISTANCE = 1.8;
const END = 1.2;

const arm = {
  0: STAND.arm,
  0.16: [60, 20, 10, 70],
  0.56: [10, 34, 0, 20],
  0.8: [30, 50, 0, 40],
  0.98: [28, 28, 8, 52],
  [END]: STAND.arm,
};
const hand = (sign: number): Record<number, number[]> =>
  press([0.08, 0.3, 0.52, 0.7], [sign * 0.33, HEIGHT, WALL + 0.03, 0]);

const foot = (sign: number): Record<number, number[]> => ({
  0.1: standingFoot(sign),
  0.2: add(standingFoot(sign), [0, 0.02, 0, 44]),
  0.34: [sign * 0.11, 0.55, 0.02, 76, 0, 0.2],
  0.47: [sign * 0.1, HEIGHT + 0.04, 0.42, 56, 0, 0.2],
  0.58: [sign * 0.1, HEIGHT + 0.09, 0.98, 18, 0, 0.2],
  0.7: [sign * 0.11, HEIGHT - 0.1, 1.56, 0, 0, 0.2],
  0.87: add(standingFoot(sign, DISTANCE), [0, 0.08, 0, 16]),
  0.92: standingFoot(sign, DISTANCE),
});

/** Both hands on a wall 0.3 m thick, the knees tucked through between them, and a landing beyond it. */
export const vault: Clip = {
  name: 'Vault',
  duration: END,
  frames: 40,
  pose: freeKeyframes({
    root: {
      0: [0, 0, 0, 0],
      0.16: [0, 0.16, 0, 0],
      0.32: [0, 0.36, 0, 0.55],
      0.46: [0, 0.58, 0, HEIGHT],
      0.66: [0, 1.24, 0, HEIGHT],
      0.79: [0, 1.52, 0, 0.56],
      0.92: [0, 1.72, 0, 0],
      1.1: [0, DISTANCE, 0, 0],
    },
    shift: {
      0: STAND.shift,
      0.13: [0, -0.14, 0.14],
      0.3: [0, 0.24, 0.36],
      0.46: [0, 0.56, 0.6],
      0.58: [0, 0.56, 0.9],
      0.72: [0, 0.44, 1.3],
      0.92: [0, -0.1, 1.66],
      1.01: [0, -0.22, 1.73],
      [END]: add(STAND.shift, [0, 0, DISTANCE]),
    },
    hips: {
      0: STAND.hips,
      0.14: [28],
      0.32: [58],
      0.46: [72],
      0.6: [36],
      0.78: [4],
      1.01: [22],
      [END]: STAND.hips,
    },
    chest: {
      0: STAND.chest,
      0.14: [34],
      0.32: [72],
      0.47: [98],
      0.62: [58],
      0.8: [16],
      1.03: [30],
      [END]: STAND.chest,
    },
    head: { 0: STAND.head, 0.2: [14], 0.46: [48], 0.8: [20], 1.04: [18], [END]: STAND.head },
    leftArm: arm,
    rightArm: arm,
    leftHand: hand(1),
    rightHand: hand(-1),
    leftFoot: foot(1),
    rightFoot: foot(-1),
  }),
};
