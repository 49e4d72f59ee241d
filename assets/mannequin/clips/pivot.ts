import { ease } from '../curves.js';
import { keyframes, step } from '../motion/keyframes.js';
import type { Clip } from '../motion/pose.js';

const DURATION = 0.8;
/** It comes in and leaves at this speed, in m/s. */
const SPEED = 4;
/** In metres. A foot that the body swings over dips about this much between keys. */
const HOVER = 0.004;

/** A run that turns back: it brakes side on, low over the outside foot, and drives off. `way` is 1 for the left. */
function pivot(name: string, way: number): Clip {
  const foot = (x: number, lift: number, z: number, pitch: number, yaw: number): number[] => [
    way * x,
    lift + HOVER,
    z,
    pitch,
    way * yaw,
    lift > 0 ? 0 : 1,
  ];
  const braking = foot(0.08, 0, 0.42, 0, 35);
  const pushing = foot(-0.04, 0, 1.1, 0, 95);
  const inside = { 0: braking, ...step(0.32, 0.6, braking, foot(-0.08, 0, 0.44, 0, 165)) };
  const outside = {
    0: foot(-0.08, 0.24, -0.1, 70, 0),
    0.14: foot(-0.18, 0.13, 0.66, 20, 50),
    0.28: foot(-0.04, 0.03, 1.1, 0, 95),
    0.32: pushing,
    0.52: pushing,
    0.62: foot(0.04, 0.14, 0.94, 50, 140),
    0.8: foot(0.08, 0.16, -0.16, 20, 178),
  };
  const insideArm = {
    0: [-14, 17, 8, 88, 0, 10, 0.8],
    0.36: [-26, 38, 0, 62, 0, 14, 0.4],
    0.8: [14, 16, 10, 98, -4, 10, 0.85],
  };
  const outsideArm = {
    0: [4, 17, 8, 94, 0, 10, 0.8],
    0.42: [44, 16, 26, 88, -6, 12, 0.7],
    0.8: [-24, 18, 8, 84, 0, 10, 0.85],
  };
  const body = keyframes({
    shift: { 0: [0, -0.07, 0], 0.4: [0.04 * way, -0.16, -0.02], 0.8: [0, -0.07, 0.02] },
    hips: { 0: [11], 0.2: [6, 0, -4 * way], 0.42: [14, 0, -8 * way], 0.8: [13] },
    chest: { 0: [16], 0.2: [8, 8 * way, -4 * way], 0.44: [24, 14 * way, -8 * way], 0.8: [20] },
    head: { 0: [4], 0.36: [8, 20 * way], 0.8: [5] },
    leftArm: way > 0 ? insideArm : outsideArm,
    rightArm: way > 0 ? outsideArm : insideArm,
    leftFoot: way > 0 ? inside : outside,
    rightFoot: way > 0 ? outside : inside,
  });
  return {
    name,
    duration: DURATION,
    frames: 20,
    pose: (seconds) => ({
      ...body(seconds),
      root: [0, SPEED * seconds * (1 - seconds / DURATION), 180 * way * ease(seconds, 0.02, 0.72)],
    }),
  };
}

export const pivots = [pivot('PivotLeft', 1), pivot('PivotRight', -1)];
