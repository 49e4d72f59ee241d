import { curve, cycle, lerp } from '../curves.js';
import { byHeading, gaitRing } from '../motion/gait.js';
import { both } from '../motion/pose.js';

const HEEL_TO_TOE = { 0: -16, 0.2: 0, 0.5: 0, 0.8: 17, 1: 46, 1.16: 58, 1.55: 10, 1.88: -18, 2: -16 };
const TOE_TO_HEEL = { 0: 26, 0.35: 0, 0.75: 0, 1: -10, 1.15: -10, 1.55: 16, 1.85: 30, 2: 26 };
const SIDESTEP = { 0: 10, 0.25: 0, 0.7: 0, 1: 16, 1.3: 20, 2: 10 };

/** The walks. Sideways they step out and close up, so the legs never cross. */
export const walks = gaitRing('Walk', (way) => {
  const { forward, left } = way;
  const pick = (ahead: number, sideways: number, back: number): number =>
    byHeading(way, ahead, sideways, back);
  return {
    speed: pick(1.4, 0.85, 1.1),
    duration: 1,
    frames: 32,
    stanceFrames: 18,
    stanceCentre: [pick(0.075, 0.26, 0.095), pick(-0.075, -0.01, -0.07)],
    snap: 2.5,
    stagger: 0.15,
    pitch: (step) => pick(curve(step, HEEL_TO_TOE), curve(step, SIDESTEP), curve(step, TOE_TO_HEEL)),
    lift: (swing) =>
      curve(swing, { 0: 0, 0.07: 0.024, 0.25: 0.052, 0.6: 0.036, 0.8: 0.042, 0.93: 0.024, 1: 0 }),
    body: (phase) => {
      const twist = forward * cycle(phase, 0.01);
      const sway = cycle(phase, 0.3);
      // Going sideways the hips are lowest when the feet are apart, which happens once a stride.
      const bob = pick(0.02, 0.006, 0.017) * cycle(2 * phase, 0.55) - 0.022 * left * cycle(phase, 0.02);
      return {
        shift: [0.018 * sway, bob - pick(0.02, 0.03, 0.03), 0],
        hips: [pick(3, 3, 4), -7 * twist + 4 * left, 3.5 * cycle(phase, 0.17)],
        chest: [
          pick(3, 3, 2) + cycle(2 * phase, 0.25),
          6 * forward * cycle(phase, 0.04) + 9 * left,
          -1.3 * cycle(phase, 0.22) - 2 * left,
        ],
        head: [1 + 0.7 * cycle(2 * phase, 0.4), twist + 10 * left, 0],
        arms: both((sign) => {
          const swing = (lag: number): number => -sign * lerp(forward, 1, 0.2) * cycle(phase, lag);
          const open = 3 * left * cycle(phase, 0.1);
          return [
            -4 + 20 * swing(0.03),
            10 + 3 * left * left + open - 1.5 * swing(0.03),
            12,
            26 + 13 * swing(0.1),
            4 - 4 * swing(0.2),
            8,
          ];
        }),
      };
    },
  };
});
