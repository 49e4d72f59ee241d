import { keyframes } from '../motion/keyframes.js';
import { STAND, type Clip } from '../motion/pose.js';

const arm = {
  0: [12, 46, 0, 40, -8, 14],
  0.14: [30, 30, 8, 52, 12, 10],
  0.28: [8, 18, 12, 42, 8, 8],
  0.45: STAND.arm,
};

/** The knees take the drop, and the chest, head and arms follow it down one after another. */
export const land: Clip = {
  name: 'Land',
  duration: 0.45,
  frames: 18,
  pose: keyframes({
    shift: {
      0: [0, -0.05, 0],
      0.025: [0, -0.11, -0.015],
      0.11: [0, -0.22, -0.06],
      0.3: [0, -0.06, -0.005],
      0.45: STAND.shift,
    },
    hips: { 0: [6], 0.12: [22], 0.45: STAND.hips },
    chest: { 0: [9], 0.15: [32, 3], 0.45: STAND.chest },
    head: { 0: [10], 0.18: [20], 0.45: STAND.head },
    leftArm: arm,
    rightArm: arm,
  }),
};
