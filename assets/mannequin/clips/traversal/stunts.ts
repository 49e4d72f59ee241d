import { curve, cycle } from '../../curves.js';
import { both, standingFoot, type Clip } from '../../motion/pose.js';

const [DASH, FLIP] = [0.3, 0.55];

/** A low lunge, held while the feet skim the ground. */
export const dash: Clip = {
  name: 'Dash',
  duration: DASH,
  frames: 1,
  pose: () => ({
    shift: [0, -0.14, 0],
    hips: [30],
    chest: [42, 16],
    head: [10],
    arms: both((sign) => (sign > 0 ? [-40, 20, 0, 50] : [64, 16, 10, 96])),
    feet: both((sign) => (sign > 0 ? [0.1, 0.08, 0.2, 14, 0, 0] : [-0.1, 0.12, -0.66, 80, 0, 0])),
  }),
};

/** Side on and low, with the arms out for balance. */
export const slide: Clip = {
  name: 'Slide',
  duration: 0.8,
  frames: 6,
  loop: true,
  pose: (seconds) => ({
    shift: [0, -0.26, -0.06],
    hips: [16, -38],
    chest: [24, -26, -8],
    head: [16],
    arms: both((sign) => [24 * sign + 8, 58 + 7 * sign * cycle(seconds / 0.8), 0, 32, 0, 30]),
    feet: both((sign) => (sign > 0 ? [0.07, 0, 0.26, 0, -24] : [-0.1, 0, -0.22, 0, -62])),
  }),
};

/** A tucked somersault, for a jump in mid-air. Physics gives the height. */
export const jumpFlip: Clip = {
  name: 'JumpFlip',
  duration: FLIP,
  frames: 11,
  pose(seconds) {
    const pitch = curve(seconds / FLIP, { 0: 6, 0.2: 56, 0.75: 300, 1: 364 });
    const tuck = curve(seconds / FLIP, { 0: 0.25, 0.3: 1, 0.6: 1, 1: 0.25 });
    return {
      shift: [0, 0.06 + 0.12 * tuck, 0],
      hips: [pitch],
      chest: [pitch + 36 * tuck],
      head: [pitch + 56 * tuck],
      arms: both(() => [12 + 48 * tuck, 70 - 52 * tuck, 0, 40 + 16 * tuck]),
      feet: both((sign) => standingFoot(sign)),
      legs: both(() => [1, 116 * tuck, 7, 20 + 112 * tuck, 26]),
    };
  },
};
