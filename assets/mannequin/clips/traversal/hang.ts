import { cycle } from '../../curves.js';
import { freeKeyframes, press } from '../../motion/keyframes.js';
import { add, both, STAND, standingFoot, type Clip, type Pose } from '../../motion/pose.js';

/** Where the edge is, from the root. */
const [HEIGHT, WALL] = [2.03, 0.32];
const DISTANCE = 0.62;
const [STRIDE, STRIDE_TIME] = [0.32, 0.4];
const END = 1.4;

const ARM = [142, 22, 0, 44, -8, 80, 0.9];
const HANGING = { shift: [0, 0.11, 0.08], hips: [4, 0, 0], chest: [2, 0, 0], head: [-20] };

/** `swing` is how far the legs are to the left, in degrees. */
function hanging(swing: number, kick: number): Pose {
  return {
    ...HANGING,
    hips: add(HANGING.hips, [0, 0, swing]),
    arms: both(() => ARM),
    feet: both((sign) => standingFoot(sign)),
    legs: both((sign) => [1, 8 + sign * (3 + kick), 4 + Math.abs(kick), 24 + sign * (7 + 2 * kick), 30]),
  };
}

export const hang: Clip = {
  name: 'Hang',
  duration: 3,
  frames: 8,
  loop: true,
  pose: (seconds) => hanging(1.2 * cycle(seconds / 3), 2 * cycle(seconds / 3, 0.2)),
};

/** One reach with the leading hand, and one with the other. The legs trail and catch up. */
export const shimmies: Clip[] = both((sign) => ({
  name: sign > 0 ? 'ShimmyLeft' : 'ShimmyRight',
  duration: STRIDE_TIME,
  frames: 6,
  loop: true,
  pose(seconds) {
    const phase = seconds / STRIDE_TIME;
    const pose = hanging(5 * sign * cycle(phase, 0.8), 4 * sign * cycle(phase, 0.4));
    return { ...pose, root: [sign * STRIDE * phase] };
  },
}));

const arm = {
  0: ARM,
  0.3: [70, 24, 10, 110],
  0.85: [50, 24, 10, 30],
  1.12: [16, 20, 14, 50],
  [END]: STAND.arm,
};
const hand = (sign: number): Record<number, number[]> =>
  press([0, 0.18, 0.88, 1.08], [sign * 0.28, HEIGHT, WALL + 0.03, 0]);
const onTop = (sign: number): number[] => add(standingFoot(sign, DISTANCE), [0, HEIGHT]);

/** From a hang: a pull, a press, and a foot up. */
export const pullUp: Clip = {
  name: 'PullUp',
  duration: END,
  frames: 24,
  pose: freeKeyframes({
    root: {
      0.04: [0, 0, 0, 0],
      0.36: [0, 0, 0, 0.85],
      0.64: [0, 0, 0, 1.55],
      0.84: [0, 0.08, 0, HEIGHT],
      1.08: [0, 0.48, 0, HEIGHT],
      1.3: [0, DISTANCE, 0, HEIGHT],
    },
    shift: {
      0: HANGING.shift,
      0.18: [0, 0.41, 0.02],
      0.38: [0, 0.93, 0.05],
      0.56: [0, 1.2, 0.1],
      0.74: [-0.02, 1.47, 0.12],
      0.9: [0.02, 1.55, 0.24],
      1.08: [0.06, 1.77, 0.5],
      1.27: [0.02, 1.98, 0.61],
      [END]: add(STAND.shift, [0, HEIGHT, DISTANCE]),
    },
    hips: { 0: HANGING.hips, 0.38: [18], 0.58: [36], 0.79: [62], 1.08: [38], [END]: STAND.hips },
    chest: { 0: HANGING.chest, 0.18: [4], 0.38: [38], 0.58: [58], 0.84: [88], 1.1: [46], [END]: STAND.chest },
    head: { 0: HANGING.head, 0.36: [10], 0.79: [46], 1.12: [20], [END]: STAND.head },
    leftArm: arm,
    rightArm: arm,
    leftHand: hand(1),
    rightHand: hand(-1),
    leftFoot: {
      0: [0.13, 0.11, -0.02, 40, 6, 0],
      0.36: [0.15, 1.05, -0.08, 40, 10, 0.3],
      0.56: [0.17, 1.43, -0.12, 50, 12, 0.3],
      0.72: [0.2, HEIGHT + 0.03, 0.1, 40, 16, 0.3],
      0.84: add(onTop(1), [0, 0.04, -0.04, 4]),
      0.9: onTop(1),
    },
    rightFoot: {
      0: [-0.13, 0.09, 0, 40, -6, 0],
      0.36: [-0.13, 0.91, -0.2, 48, -6, 0.2],
      0.6: [-0.13, 1.29, -0.12, 46, -6, 0.2],
      0.86: [-0.13, 1.65, -0.14, 56, -6, 0.2],
      1.05: [-0.14, HEIGHT + 0.06, 0.1, 56, -8, 0.3],
      1.23: add(onTop(-1), [0, 0.04, -0.01, 4]),
      1.3: onTop(-1),
    },
  }),
};
