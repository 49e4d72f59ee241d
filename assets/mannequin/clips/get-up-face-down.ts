import { keyframes, press } from '../motion/keyframes.js';
import { add, STAND, standingFoot, type Clip } from '../motion/pose.js';

const END = 1.8;

const arm = {
  0: [-10, 40, 0, 120],
  0.8: [70, 20, 10, 60, -30],
  1.15: [36, 24, 14, 60],
  1.45: [6, 18, 14, 46],
  [END]: STAND.arm,
};
const onToes = (sign: number): number[] => [sign * 0.13, 0.012, -0.93, 80, 0, 0.8];

/** From lying with the head towards +Z: a push up to all fours, one foot forward, and up through a lunge. */
export const getUpFaceDown: Clip = {
  name: 'GetUpFaceDown',
  duration: END,
  frames: 45,
  pose: keyframes({
    shift: {
      0: [0, -0.82, 0.11],
      0.2: [0, -0.785, 0.11],
      0.4: [0, -0.62, 0.02],
      0.6: [-0.02, -0.45, -0.15],
      0.85: [-0.02, -0.4, -0.23],
      1.08: [0.03, -0.35, -0.18],
      1.35: [0.06, -0.15, -0.05],
      1.6: [0.03, -0.03, 0.01],
      [END]: STAND.shift,
    },
    hips: { 0: [90], 0.25: [74], 0.55: [78], 0.85: [70], 1.1: [44], 1.4: [20], [END]: STAND.hips },
    chest: { 0: [88], 0.25: [68], 0.55: [86], 0.85: [90], 1.12: [58, 6], 1.45: [22], [END]: STAND.chest },
    head: { 0: [78], 0.3: [62], 0.65: [72], 1: [46], 1.4: [16], [END]: STAND.head },
    leftArm: arm,
    rightArm: arm,
    leftHand: press([-1, 0, 0.68, 1], [0.32, 0, 0.36, 0]),
    rightHand: press([-1, 0, 0.78, 1.12], [-0.32, 0, 0.36, 0]),
    leftFoot: {
      0.5: onToes(1),
      0.58: add(onToes(1), [0.01, 0.06, 0.05]),
      0.74: [0.2, 0.08, -0.4, 55, 8, 0.5],
      0.88: add(standingFoot(1), [0, 0.04, -0.02, 6]),
      0.95: standingFoot(1),
    },
    rightFoot: {
      1.04: onToes(-1),
      1.12: add(onToes(-1), [0, 0.05, 0.04]),
      1.34: [-0.14, 0.09, -0.36, 42, -6, 0.5],
      1.55: add(standingFoot(-1), [0, 0.03]),
      1.63: standingFoot(-1),
    },
  }),
};
