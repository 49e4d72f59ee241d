import { keyframes, press } from '../motion/keyframes.js';
import { add, STAND, standingFoot, type Clip } from '../motion/pose.js';

const END = 1.9;

const arm = {
  0: [-4, 24, 0, 14],
  0.22: [6, 26, 0, 50],
  0.45: [-30, 34, 0, 84, -30],
  0.95: [0, 30, 0, 30],
  1.22: [66, 22, 14, 40],
  1.55: [20, 18, 14, 44],
  [END]: STAND.arm,
};

const foot = (sign: number, start: number): Record<number, number[]> => {
  const lying = [sign * 0.16, 0.035, 0.73, -62, sign * 10, 1];
  return {
    [start]: lying,
    [start + 0.08]: add(lying, [0, 0.04, -0.02]),
    [start + 0.26]: add(standingFoot(sign), [0, 0.07, 0.3, -20]),
    [start + 0.42]: add(standingFoot(sign), [0, 0.035, 0.01]),
    [start + 0.48]: standingFoot(sign),
  };
};

/** From lying with the head towards -Z: sits up, draws the feet in, and pushes off the hands through a squat. */
export const getUpFaceUp: Clip = {
  name: 'GetUpFaceUp',
  duration: END,
  frames: 45,
  pose: keyframes({
    shift: {
      0: [0, -0.845, -0.16],
      0.45: [0, -0.825, -0.18],
      0.62: [0, -0.8, -0.26],
      0.85: [0, -0.73, -0.36],
      1.1: [0, -0.62, -0.24],
      1.35: [0, -0.38, -0.15],
      1.65: [0, -0.07, -0.02],
      [END]: STAND.shift,
    },
    hips: { 0: [-90], 0.12: [-86], 0.5: [-40], 0.85: [-14], 1.15: [24], 1.38: [36], [END]: STAND.hips },
    chest: { 0: [-90], 0.45: [-8], 0.85: [22], 1.2: [54], 1.45: [40], [END]: STAND.chest },
    head: { 0: [-88], 0.3: [-6], 0.6: [16], 1.15: [30], 1.5: [14], [END]: STAND.head },
    leftArm: arm,
    rightArm: arm,
    leftHand: press([0.15, 0.5, 0.84, 1.1], [0.33, 0, -0.36, 50]),
    rightHand: press([0.15, 0.5, 0.9, 1.16], [-0.33, 0, -0.36, -50]),
    leftFoot: foot(1, 0.28),
    rightFoot: foot(-1, 0.42),
  }),
};
