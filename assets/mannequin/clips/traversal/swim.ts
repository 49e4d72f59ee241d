import { cycle } from '../../curves.js';
import { keyframes } from '../../motion/keyframes.js';
import { both, standingFoot, type Clip } from '../../motion/pose.js';

const STROKE = 1.3;
const TREAD = 1.6;

const GLIDE = [166, 6, 0, 8, 0, 70];
const STRAIGHT = [1, 2, 2, 6, 55];
const arm = {
  0: GLIDE,
  0.16: [164, 10, 0, 10, 6, 90],
  0.42: [146, 52, 0, 34, 16, 110],
  0.66: [76, 34, 24, 112, 8, 40],
  0.92: [134, 10, 10, 62, 0, 40],
  1.12: GLIDE,
  [STROKE]: GLIDE,
};
const leg = {
  0: STRAIGHT,
  0.44: [1, 0, 4, 16, 50],
  0.82: [1, 46, 20, 118, -10],
  1.04: [1, 18, 28, 36, 10],
  [STROKE]: STRAIGHT,
};

/** A breaststroke on the spot: glide, pull, tuck and kick. */
export const swim: Clip = {
  name: 'Swim',
  duration: STROKE,
  frames: 16,
  loop: true,
  pose: keyframes({
    shift: { 0: [0, 0.28, -0.2], 0.66: [0, 0.2, -0.16], [STROKE]: [0, 0.28, -0.2] },
    hips: { 0: [80], 0.7: [66], [STROKE]: [80] },
    chest: { 0: [76], 0.62: [54], [STROKE]: [76] },
    head: { 0: [30], 0.62: [12], [STROKE]: [30] },
    leftArm: arm,
    rightArm: arm,
    leftLeg: leg,
    rightLeg: leg,
  }),
};

/** Treading water: the hands scull and the legs pedal. */
export const swimIdle: Clip = {
  name: 'SwimIdle',
  duration: TREAD,
  frames: 12,
  loop: true,
  pose(seconds) {
    const phase = seconds / TREAD;
    return {
      shift: [0, 0.07 + 0.015 * cycle(phase, 0.3), 0],
      hips: [14],
      chest: [14],
      head: [0],
      arms: both(() => [
        42,
        44 + 20 * cycle(phase),
        10,
        46 - 18 * cycle(phase, 0.1),
        0,
        70 + 26 * cycle(phase, 0.75),
      ]),
      feet: both((sign) => standingFoot(sign)),
      legs: both((sign) => [1, 44 + 16 * sign * cycle(phase), 14, 66 + 30 * sign * cycle(phase, 0.85), 28]),
    };
  },
};
