import { freeKeyframes, press } from '../motion/keyframes.js';
import { add, STAND, standingFoot, type Clip } from '../motion/pose.js';

const HEIGHT = 1.5;
const WALL = 0.42;
const DISTANCE = 0.72;
const END = 1.6;

const arm = {
  0: STAND.arm,
  0.16: [50, 24, 10, 110],
  1: [50, 24, 10, 30],
  1.3: [16, 20, 14, 50],
  [END]: STAND.arm,
};
const hand = (sign: number): Record<number, number[]> =>
  press([0.04, 0.28, 1.04, 1.26], [sign * 0.31, HEIGHT, WALL + 0.03, 0]);
const onTop = (sign: number): number[] => add(standingFoot(sign, DISTANCE), [0, HEIGHT]);

/** A jump, a pull and a press onto a ledge, then a foot up. The root rises clear of the edge before it goes on. */
export const mantle: Clip = {
  name: 'Mantle',
  duration: END,
  frames: 48,
  pose: freeKeyframes({
    root: {
      0.2: [0, 0, 0, 0],
      0.5: [0, 0, 0, 0.45],
      0.8: [0, 0, 0, 1.1],
      1: [0, 0.14, 0, HEIGHT],
      1.25: [0, 0.58, 0, HEIGHT],
      1.5: [0, DISTANCE, 0, HEIGHT],
    },
    shift: {
      0: STAND.shift,
      0.17: [0, -0.15, -0.02],
      0.32: [0, 0.08, 0.08],
      0.5: [0, 0.42, 0.15],
      0.7: [0, 0.67, 0.2],
      0.9: [-0.02, 0.94, 0.22],
      1.06: [0.02, 1.02, 0.34],
      1.26: [0.06, 1.24, 0.6],
      1.46: [0.02, 1.45, 0.71],
      [END]: add(STAND.shift, [0, HEIGHT, DISTANCE]),
    },
    hips: {
      0: STAND.hips,
      0.17: [14],
      0.34: [4],
      0.52: [18],
      0.72: [36],
      0.95: [62],
      1.25: [38],
      [END]: STAND.hips,
    },
    chest: {
      0: STAND.chest,
      0.17: [10],
      0.34: [6],
      0.52: [38],
      0.72: [58],
      1: [88],
      1.28: [46],
      [END]: STAND.chest,
    },
    head: { 0: STAND.head, 0.2: [-14], 0.5: [10], 0.95: [46], 1.3: [20], [END]: STAND.head },
    leftArm: arm,
    rightArm: arm,
    leftHand: hand(1),
    rightHand: hand(-1),
    leftFoot: {
      0.2: standingFoot(1),
      0.28: add(standingFoot(1), [0, 0.03, 0, 36]),
      0.5: [0.15, 0.52, 0.02, 40, 10, 0.3],
      0.7: [0.17, 0.9, -0.02, 50, 12, 0.3],
      0.88: [0.2, HEIGHT + 0.03, 0.2, 40, 16, 0.3],
      1: add(onTop(1), [0, 0.04, -0.04, 4]),
      1.06: onTop(1),
    },
    rightFoot: {
      0.2: standingFoot(-1),
      0.28: add(standingFoot(-1), [0, 0.03, 0, 36]),
      0.5: [-0.13, 0.4, -0.1, 48, -6, 0.2],
      0.75: [-0.13, 0.76, -0.02, 46, -6, 0.2],
      1.02: [-0.13, 1.12, -0.04, 56, -6, 0.2],
      1.22: [-0.14, HEIGHT + 0.06, 0.2, 56, -8, 0.3],
      1.42: add(onTop(-1), [0, 0.04, -0.01, 4]),
      1.5: onTop(-1),
    },
  }),
};
