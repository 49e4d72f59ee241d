import { cycle } from '../../curves.js';
import { both, standingFoot, type Clip } from '../../motion/pose.js';

/** One breath, in seconds. */
const DURATION = 3.2;

/** On a seat 0.45 m high, over the origin, with the feet on the floor and the hands on the thighs. */
export const sit: Clip = {
  name: 'Sit',
  duration: DURATION,
  frames: 2,
  loop: true,
  pose: (seconds) => {
    const breath = cycle(seconds / DURATION, 0);
    return {
      shift: [0, -0.405, 0],
      hips: [-8, 0, 0],
      chest: [5 + 1.2 * breath, 0, 0],
      head: [3, 0, 0],
      arms: both(() => [8, 10, 20, 52, -8, 75, 0]),
      feet: both((sign) => standingFoot(sign, 0.43)),
    };
  },
};

/** Astride a back 0.6 m wide, with the heels down and the hands at the reins. The soles are level with the origin. */
export const ride: Clip = {
  name: 'Ride',
  duration: DURATION,
  frames: 2,
  loop: true,
  pose: (seconds) => {
    const breath = cycle(seconds / DURATION, 0);
    return {
      shift: [0, -0.26, 0],
      hips: [0, 0, 0],
      chest: [7 + 1.2 * breath, 0, 0],
      head: [0, 0, 0],
      arms: both(() => [20, 9, 30, 62, 10, 15, 0]),
      feet: both((sign) => [sign * 0.38, 0.03, 0.08, -8, sign * 38, 1]),
    };
  },
};
