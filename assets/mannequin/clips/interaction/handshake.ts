import { keyframes } from '../../motion/keyframes.js';
import { STAND, type Clip } from '../../motion/pose.js';

const END = 1.8;

const clasp = (lift: number): number[] => [30 + lift / 3, -4, 24, 46 + lift, 0, 0, 0];

/** Both play it, face to face and 0.9 m apart. The right hands meet from 0.45 to 1.35 s. */
export const handshake: Clip = {
  name: 'Handshake',
  duration: END,
  frames: 12,
  pose: keyframes({
    chest: { 0: STAND.chest, 0.45: [5, 8], 1.35: [5, 8], [END]: STAND.chest },
    head: { 0: STAND.head, 0.45: [0], 0.9: [9], 1.35: [0], [END]: STAND.head },
    rightArm: {
      0: STAND.arm,
      0.45: clasp(0),
      0.6: clasp(8),
      0.75: clasp(-7),
      0.9: clasp(8),
      1.05: clasp(-7),
      1.2: clasp(3),
      1.35: clasp(0),
      [END]: STAND.arm,
    },
  }),
};
