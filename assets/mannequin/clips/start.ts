import { keyframes, step } from '../motion/keyframes.js';
import { STAND, standingFoot, type Clip } from '../motion/pose.js';

const DURATION = 0.6;
/** In m/s², which brings it to a run of 4.5 m/s. */
const ACCELERATION = 7.5;

const [BACK, FRONT] = [
  [-52, 18, 6, 74, 0, 10, 0.8],
  [44, 14, 12, 104, -8, 10, 0.9],
];

const body = keyframes({
  shift: { 0: STAND.shift, 0.14: [0.02, -0.05, 0.06], 0.34: [-0.01, -0.06, 0.08], 0.6: [0, -0.07, 0.02] },
  hips: { 0: STAND.hips, 0.22: [14, 7], 0.52: [14, -8], 0.6: [13, -6] },
  chest: { 0: STAND.chest, 0.24: [24, -14], 0.52: [22, 14], 0.6: [20, 11] },
  head: { 0: STAND.head, 0.2: [10], 0.6: [5] },
  leftArm: { 0: STAND.arm, 0.24: FRONT, 0.52: BACK, 0.6: [-42, 18, 6, 76, 0, 10, 0.85] },
  rightArm: { 0: STAND.arm, 0.24: BACK, 0.52: FRONT, 0.6: [34, 15, 11, 104, -8, 10, 0.85] },
  leftFoot: {
    0.1: standingFoot(1),
    0.27: [STAND.width, 0, 0, 40, STAND.toeOut, 1],
    0.31: [0.14, 0.08, 0.06, 62, 8, 0.5],
    0.43: [0.11, 0.2, 0.66, 50, 6],
    0.53: [0.08, 0.04, 1.2, 8, 5],
    0.56: [0.08, 0, 1.22, 0, 5, 1],
  },
  rightFoot: {
    ...step(0.02, 0.27, standingFoot(-1), [-0.1, 0, 0.36, 0, -6, 1], 0.1),
    0.34: [-0.1, 0, 0.36, 0, -6, 1],
    0.46: [-0.1, 0, 0.36, 44, -6, 1],
    0.6: [-0.08, 0.28, 0.8, 85, -5],
  },
});

/** From standing to a run: it drops, tips forward and drives with the arms, and the right foot goes first. */
export const start: Clip = {
  name: 'Start',
  duration: DURATION,
  frames: 15,
  pose: (seconds) => ({ ...body(seconds), root: [0, (ACCELERATION * seconds ** 2) / 2] }),
};
