import { curve, cycle } from '../curves.js';
import { add, both, STAND, standingFoot, type Clip, type Pose } from '../motion/pose.js';

const DURATION = 4;

/** Standing at `phase`: it rests on one leg and then the other, breathes twice, and glances about. */
export function standing(phase: number): Pose {
  // The weight dwells on each leg, and passes over quickly.
  const weight = (lag: number): number => Math.tanh(1.6 * cycle(phase, 0.25 + lag));
  const glance = curve(phase, {
    0: 0,
    0.14: 0,
    0.22: 1,
    0.38: 0.9,
    0.46: 0,
    0.62: 0,
    0.7: -0.7,
    0.84: -0.75,
    0.93: 0,
    1: 0,
  });
  const breath = (lag: number): number => cycle(2 * phase, 0.25 + lag);
  return {
    shift: add(STAND.shift, [0.036 * weight(0), 0.002 * breath(0) - 0.004 * weight(0) ** 2]),
    hips: add(STAND.hips, [0, 3 * weight(0), 3.6 * weight(0)]),
    chest: add(STAND.chest, [-1.9 * breath(0), 4 * glance - 1.5 * weight(0.08), -1.6 * weight(0.04)]),
    head: add(STAND.head, [-0.8 * breath(0.12) - 2 * glance, 17 * glance, 1.2 * weight(0.1)]),
    arms: both((sign) =>
      add(STAND.arm, [
        3 * sign * weight(0.14) - breath(0.05),
        1.2 * breath(0.08),
        0,
        3 * breath(0.18) + 4 * sign * weight(0.1),
      ]),
    ),
    feet: both((sign) => standingFoot(sign)),
  };
}

export const idle: Clip = {
  name: 'Idle',
  duration: DURATION,
  frames: 32,
  loop: true,
  pose: (seconds) => standing(seconds / DURATION),
};
