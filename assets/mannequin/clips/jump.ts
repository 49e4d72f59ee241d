import { keyframes } from '../motion/keyframes.js';
import type { Clip } from '../motion/pose.js';

/** The capsule leaves the ground at once, so this starts on the push and drives one knee up. */
export const jump: Clip = {
  name: 'Jump',
  duration: 0.35,
  frames: 14,
  pose: keyframes({
    shift: { 0: [0, -0.002, 0], 0.035: [0, 0.06, 0], 0.1: [0, 0.12, 0.01], 0.35: [0, 0.07, 0] },
    hips: { 0: [6], 0.12: [0, -4], 0.35: [0, -7] },
    chest: { 0: [9], 0.14: [-4, 6], 0.35: [5, 9] },
    head: { 0: [0], 0.14: [-9], 0.35: [1] },
    leftArm: {
      0: [-12, 14, 10, 35, 0, 8, 0.3],
      0.2: [-40, 30, 6, 48, 8, 8, 0.6],
      0.35: [-28, 40, 0, 56, 0, 8, 0.5],
    },
    rightArm: {
      0: [6, 14, 12, 45, 0, 8, 0.3],
      0.19: [62, 28, -4, 80, -6, 8, 0.9],
      0.35: [48, 42, -10, 72, 4, 8, 0.6],
    },
    leftLeg: {
      0: [1, 17, 2, 20, -6],
      0.08: [1, 34, 3, 48, 30],
      0.25: [1, 76, 5, 104, 24],
      0.35: [1, 70, 5, 98, 20],
    },
    rightLeg: {
      0: [1, 15, 2, 18, -6],
      0.1: [1, -8, 2, 5, 42],
      0.22: [1, -11, 3, 24, 44],
      0.35: [1, -2, 4, 50, 34],
    },
  }),
};
