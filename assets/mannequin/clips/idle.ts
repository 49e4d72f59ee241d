import { cycle } from '../curves.js';
import { add, both, STAND, standingFoot, type Clip, type Pose } from '../motion/pose.js';

const DURATION = 4;

/** Standing at `phase`: one shift of weight from foot to foot, and two breaths. */
export function standing(phase: number): Pose {
  const weight = (lag: number): number => cycle(phase, 0.25 + lag);
  const breath = (lag: number): number => cycle(2 * phase, 0.25 + lag);
  return {
    shift: add(STAND.shift, [0.024 * weight(0), 0.002 * breath(0)]),
    hips: add(STAND.hips, [0, 2 * weight(0), 2.4 * weight(0)]),
    chest: add(STAND.chest, [-1.3 * breath(0), -1.5 * weight(0.08), -0.8 * weight(0.04)]),
    head: add(STAND.head, [-0.8 * breath(0.12), 6 * weight(0.12), 0.6 * weight(0.1)]),
    arms: both((sign) =>
      add(STAND.arm, [1.5 * sign * weight(0.14) - breath(0.05), 0.8 * breath(0.08), 0, 2 * breath(0.18)]),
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
