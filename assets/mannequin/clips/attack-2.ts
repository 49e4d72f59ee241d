import { keyframes, step } from '../motion/keyframes.js';
import { STAND, standingFoot, type Clip } from '../motion/pose.js';
import { GUARD } from './attack-1.js';

const DISTANCE = 0.75;
const END = 1;

/** A lunging right cross with a long wind-up, which lands at 0.38 s. */
export const attack2: Clip = {
  name: 'Attack2',
  duration: END,
  frames: 50,
  pose: keyframes({
    root: { 0: [0, 0], 0.12: [0, 0.02], 0.37: [0, 0.47], 0.56: [0, 0.56], 0.88: [0, DISTANCE] },
    shift: {
      0: STAND.shift,
      0.17: [-0.045, -0.08, -0.04],
      0.42: [0.02, -0.21, 0],
      0.54: [0.04, -0.18, 0],
      0.74: [0.04, -0.06, 0.02],
      [END]: STAND.shift,
    },
    hips: { 0: STAND.hips, 0.19: [0, -28], 0.36: [14, 16], 0.5: [16, 20], [END]: STAND.hips },
    chest: {
      0: STAND.chest,
      0.23: [-3, -58, 6],
      0.38: [20, 44, -4],
      0.48: [25, 56, -6],
      0.72: [12, 14],
      [END]: STAND.chest,
    },
    head: { 0: STAND.head, 0.22: [5, -12], 0.42: [9, 8, -5], [END]: STAND.head },
    leftArm: {
      0: STAND.arm,
      0.22: [72, 36, 30, 62, 0, 20, 1],
      0.4: [-14, 22, 10, 126, 0, 0, 1],
      0.52: [-20, 22, 10, 122, 0, 0, 1],
      0.72: GUARD.with(3, 100),
      [END]: STAND.arm,
    },
    rightArm: {
      0: STAND.arm,
      0.12: [4, 26, 10, 104, 0, 0, 1],
      0.25: [-4, 52, 24, 132, 0, 10, 1],
      0.32: [62, 48, 46, 96, 0, 24, 1],
      0.38: [112, 40, 66, 5, 0, 34, 1],
      0.5: [110, 38, 70, 14, 6, 34, 1],
      0.72: [36, 18, 20, 104, 0, 10, 1],
      [END]: STAND.arm,
    },
    leftFoot: step(0.1, 0.36, standingFoot(1), standingFoot(1, DISTANCE), 0.12),
    rightFoot: {
      0.2: standingFoot(-1),
      0.4: standingFoot(-1).with(3, 44),
      ...step(0.56, 0.9, standingFoot(-1).with(3, 54), standingFoot(-1, DISTANCE), 0.06),
    },
  }),
};
