import { keyframes, step } from '../motion/keyframes.js';
import { STAND, standingFoot, type Clip } from '../motion/pose.js';

/** It brakes evenly from this speed, in m/s, for this many seconds. */
const [SPEED, BRAKING_TIME] = [4.5, 0.45];
const DISTANCE = (SPEED * BRAKING_TIME) / 2;

const braking = [0.09, 0.004, 0.42, 0, 6, 1];

const body = keyframes({
  shift: { 0: [0, -0.07, 0], 0.24: [0, -0.12, -0.05], 0.46: [0, -0.085, 0.02], 0.9: STAND.shift },
  hips: { 0: [11], 0.22: [2, 6], 0.5: [9, 2], 0.9: STAND.hips },
  chest: { 0: [16], 0.22: [1, -7], 0.52: [14, -2], 0.9: STAND.chest },
  head: { 0: [4], 0.26: [6], 0.56: [9], 0.9: STAND.head },
  leftArm: {
    0: [-14, 17, 8, 88, 0, 10, 0.8],
    0.3: [30, 30, 8, 66, -6, 14, 0.3],
    0.6: [6, 18, 14, 44, 8, 10],
    0.9: STAND.arm,
  },
  rightArm: {
    0: [4, 17, 8, 94, 0, 10, 0.8],
    0.26: [-4, 36, 2, 70, 0, 14, 0.3],
    0.54: [12, 20, 12, 48, 6, 10],
    0.9: STAND.arm,
  },
  leftFoot: { 0: braking, ...step(0.3, 0.6, braking, standingFoot(1, DISTANCE)) },
  rightFoot: {
    0: [-0.08, 0.26, -0.1, 70, -5],
    0.12: [-0.12, 0.14, 0.62, 20, -8],
    0.21: [-STAND.width, 0.035, DISTANCE, 0, -STAND.toeOut, 1],
    0.25: [-STAND.width, 0.005, DISTANCE, 0, -STAND.toeOut, 1],
    0.6: standingFoot(-1, DISTANCE),
  },
});

/** From a run to standing: it sits back on two braking steps, and the chest and arms swing on and settle. */
export const stop: Clip = {
  name: 'Stop',
  duration: 0.9,
  frames: 18,
  pose: (seconds) => ({
    ...body(seconds),
    root: [0, DISTANCE * (1 - Math.max(1 - seconds / BRAKING_TIME, 0) ** 2)],
  }),
};
