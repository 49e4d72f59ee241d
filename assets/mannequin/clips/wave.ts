import { curve, cycle, lerp } from '../curves.js';
import { add, both, STAND, standingFoot, type Clip } from '../motion/pose.js';

const DURATION = 1.8;
const WAVES_PER_SECOND = 2.5;

/** The right hand goes up beside the head and stays clear of it, so the wave also reads over a run. */
export const wave: Clip = {
  name: 'Wave',
  duration: DURATION,
  frames: 45,
  pose: (seconds) => {
    const up = (lag: number): number =>
      curve(seconds, { 0: 0, [0.34 + lag]: 1, [1.3 + lag]: 1, [DURATION]: 0 });
    const swing = (lag: number): number => cycle(WAVES_PER_SECOND * (seconds - 0.34), lag);
    const raised = [30, 88 + 5 * swing(-0.1), -52, 76 + 22 * swing(0), -8 + 7 * swing(0.15), 14, -0.25];
    // The elbow bends first and straightens last, so that the hand travels close to the body.
    const lags = [0.04, 0.06, 0.02, 0, 0, 0, 0];
    const arm = STAND.arm.map((value, i) => lerp(value, raised[i], up(lags[i])));
    const folded = 4 * up(0.03) * (1 - up(0.03));
    return {
      shift: add(STAND.shift, [0.025], up(0.1)),
      hips: add(STAND.hips, [0, -2, 2], up(0.1)),
      chest: add(STAND.chest, [-2, -6, -5 + 0.7 * swing(0.1)], up(0.05)),
      head: add(STAND.head, [-4, -3, 5], up(0.12)),
      arms: [add(STAND.arm, [-2, 4, 0, 5], up(0.12)), add(arm, [22, -16, 20, 55], folded)],
      feet: both((sign) => standingFoot(sign)),
    };
  },
};
