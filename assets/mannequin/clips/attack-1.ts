import { keyframes, step } from '../motion/keyframes.js';
import { STAND, standingFoot, type Clip } from '../motion/pose.js';

const DISTANCE = 0.5;
const END = 0.8;

/** A fist held up by the chin. */
export const GUARD = [28, 14, 16, 128, 0, 10, 1];

/** A stepping left jab, which lands at 0.3 s. */
export const attack1: Clip = {
  name: 'Attack1',
  duration: END,
  frames: 40,
  pose: keyframes({
    root: { 0: [0, 0], 0.1: [0, 0.01], 0.3: [0, 0.3], 0.44: [0, 0.37], 0.7: [0, DISTANCE] },
    shift: {
      0: STAND.shift,
      0.13: [-0.035, -0.06, -0.03],
      0.32: [0.01, -0.12, 0.01],
      0.52: [0.045, -0.06, 0.02],
      [END]: STAND.shift,
    },
    hips: { 0: STAND.hips, 0.12: [3, 10], 0.28: [8, -26], 0.42: [8, -22], [END]: STAND.hips },
    chest: {
      0: STAND.chest,
      0.15: [2, 22],
      0.3: [12, -48, 5],
      0.37: [14, -52, 6],
      0.56: [7, -12],
      [END]: STAND.chest,
    },
    head: { 0: STAND.head, 0.15: [6, 4], 0.33: [9, -8, 4], [END]: STAND.head },
    leftArm: {
      0: STAND.arm,
      0.16: [2, 22, 10, 128, 0, 0, 1],
      0.23: [50, 30, 30, 104, 0, 20, 1],
      0.3: [104, 44, 60, 5, 0, 34, 1],
      0.38: [102, 46, 60, 9, 4, 34, 1],
      0.53: [36, 18, 18, 116, 0, 10, 1],
      [END]: STAND.arm,
    },
    rightArm: {
      0: STAND.arm,
      0.16: [36, 14, 20, 110, 0, 10, 1],
      0.32: [14, 18, 16, 136, 0, 10, 1],
      0.52: GUARD,
      [END]: STAND.arm,
    },
    leftFoot: step(0.06, 0.28, standingFoot(1), standingFoot(1, DISTANCE)),
    rightFoot: {
      0.14: standingFoot(-1),
      0.32: standingFoot(-1).with(3, 26),
      ...step(0.44, 0.72, standingFoot(-1).with(3, 38), standingFoot(-1, DISTANCE), 0.05),
    },
  }),
};
