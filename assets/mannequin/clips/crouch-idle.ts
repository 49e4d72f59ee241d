import { cycle } from '../curves.js';
import { add, both, type Clip } from '../motion/pose.js';

const DURATION = 3;

/** Low enough to pass under 1.15 m. */
export const CROUCH = {
  shift: [0, -0.48, -0.17],
  hips: [38, 0, 0],
  chest: [57, 0, 0],
  head: [14, 0, 0],
  arm: [42, 38, 14, 104, 8, 20, 0.5],
  width: 0.16,
  toeOut: 14,
};

export const crouchIdle: Clip = {
  name: 'CrouchIdle',
  duration: DURATION,
  frames: 18,
  loop: true,
  pose: (seconds) => {
    const phase = seconds / DURATION;
    const breath = (lag: number): number => cycle(2 * phase, lag);
    return {
      shift: add(CROUCH.shift, [0.012 * cycle(phase, 0.25), 0.004 * breath(0)]),
      hips: add(CROUCH.hips, [0, -6]),
      chest: add(CROUCH.chest, [-1.5 * breath(0.05), -4 + 2 * cycle(phase, 0.3)]),
      head: add(CROUCH.head, [-breath(0.15), 9 * cycle(phase, 0.25)]),
      arms: both((sign) => add(CROUCH.arm, [5 * sign - 1.5 * breath(0.1), 0, 0, 2 * breath(0.2)])),
      feet: [
        [CROUCH.width, 0, 0.06, 0, CROUCH.toeOut, 1],
        [-CROUCH.width, 0, -0.2, 32, -CROUCH.toeOut, 1],
      ],
    };
  },
};
