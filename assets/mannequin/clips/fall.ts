import { cycle } from '../curves.js';
import { both, standingFoot, type Clip, type Pose } from '../motion/pose.js';

const DURATION = 1;

/** Dropping feet first, with the arms out and circling for balance. */
export function falling(phase: number): Pose {
  return {
    shift: [0, 0.06, 0],
    hips: [4, -3 * cycle(phase), 0],
    chest: [9 + 1.5 * cycle(phase, 0.2), 3 * cycle(phase, 0.1), 2 * cycle(phase, 0.3)],
    head: [14, 0, cycle(phase, 0.4)],
    arms: both((sign) => {
      const wave = (lag: number): number => sign * cycle(phase, lag);
      return [12 - 12 * wave(0), 62 + 9 * wave(0.25), -14, 42 + 9 * wave(0.4), 8 * wave(0.5), 20, -0.15];
    }),
    feet: both((sign) => standingFoot(sign)),
    legs: both((sign) => {
      const pedal = (lag: number): number => sign * cycle(phase, lag);
      return [1, 33 + 12 * sign + 9 * pedal(0), 6, 58 + 5 * sign + 11 * pedal(0.88), 20 + 5 * pedal(0.1)];
    }),
  };
}

export const fall: Clip = {
  name: 'Fall',
  duration: DURATION,
  frames: 16,
  loop: true,
  pose: (seconds) => falling(seconds / DURATION),
};
