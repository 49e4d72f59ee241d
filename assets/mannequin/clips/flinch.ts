import { keyframes } from '../motion/keyframes.js';
import { STAND, type Clip } from '../motion/pose.js';

const END = 0.55;

/** A blow to the chest: it is knocked back at once, the head whips after it, and the body curls and recovers. */
export const flinch: Clip = {
  name: 'Flinch',
  duration: END,
  frames: 22,
  pose: keyframes({
    shift: { 0: STAND.shift, 0.1: [0, -0.04, -0.045], 0.24: [0, -0.06, -0.055], [END]: STAND.shift },
    hips: { 0: STAND.hips, 0.08: [-6, 6], 0.28: [6, 3], [END]: STAND.hips },
    chest: { 0: STAND.chest, 0.06: [-22, 18, 4], 0.13: [-19, 22, 6], 0.31: [14, 6], [END]: STAND.chest },
    head: { 0: STAND.head, 0.04: [8], 0.14: [-20, 20, 8], 0.35: [12, 3], [END]: STAND.head },
    leftArm: {
      0: STAND.arm,
      0.11: [6, 30, 14, 52, 14, 50, -0.2],
      0.28: [12, 15, 26, 72, 8, 10, 0.4],
      [END]: STAND.arm,
    },
    rightArm: {
      0: STAND.arm,
      0.13: [18, 26, 30, 84, 14, 40, -0.2],
      0.3: [18, 13, 36, 88, 8, 10, 0.4],
      [END]: STAND.arm,
    },
  }),
};
