import { curve, cycle, lerp } from '../curves.js';
import { byHeading, gaitRing } from '../motion/gait.js';
import { both } from '../motion/pose.js';

const HEEL_TO_TOE = {
  0: -15,
  0.06: -9,
  0.2: 0,
  0.52: 0,
  0.8: 12,
  0.94: 32,
  1: 46,
  1.12: 62,
  1.25: 66,
  1.55: 16,
  1.88: -17,
  2: -15,
};
const TOE_TO_HEEL = { 0: 26, 0.35: 0, 0.75: 0, 1: -10, 1.15: -10, 1.55: 16, 1.85: 30, 2: 26 };
const SIDESTEP = { 0: 10, 0.25: 0, 0.7: 0, 1: 16, 1.3: 20, 2: 10 };

/** The walks. Sideways they step out and close up in short, quick steps, so the legs neither cross nor splay. */
export const walks = gaitRing('Walk', (way) => {
  const { forward, left } = way;
  const pick = (ahead: number, sideways: number, back: number): number =>
    byHeading(way, ahead, sideways, back);
  // Short side steps need few keys, and the file must stay small.
  const detail = forward === 0 ? 1 : 2;
  return {
    speed: pick(1.4, 0.75, 1.1),
    duration: pick(1, 0.6, 1),
    frames: 16 * detail,
    stanceFrames: 9 * detail,
    stanceCentre: [lerp(pick(0.075, 0.085, 0.095), 0.185, Math.abs(left) ** 0.8), pick(-0.075, -0.03, -0.07)],
    toeOut: pick(6, 10, 6),
    snap: pick(2.5, 3, 2.5),
    hurry: (sign) => 0.15 * sign * left,
    pitch: (step) => pick(curve(step, HEEL_TO_TOE), curve(step, SIDESTEP), curve(step, TOE_TO_HEEL)),
    lift: (swing) =>
      curve(swing, { 0: 0, 0.07: 0.026, 0.25: 0.062, 0.55: 0.032, 0.8: 0.026, 0.93: 0.015, 1: 0 }),
    body: (phase) => {
      const twist = forward * cycle(phase, 0.01);
      const sway = cycle(phase, 0.3);
      // Going sideways the hips are lowest when the feet are apart, which happens once a stride.
      const bob = pick(0.022, 0.006, 0.017) * cycle(2 * phase, 0.48) - 0.012 * left * cycle(phase, 0.98);
      return {
        shift: [pick(0.018, 0.022, 0.018) * sway + 0.025 * left, bob - pick(0.02, 0.025, 0.03), 0],
        hips: [pick(3, 3, 4), -7 * twist + 4 * left, 3.5 * cycle(phase, 0.17)],
        chest: [
          pick(3, 3, 2) + cycle(2 * phase, 0.25),
          6 * forward * cycle(phase, 0.04) + 9 * left,
          -1.3 * cycle(phase, 0.22) - 2 * left,
        ],
        head: [1 + 0.7 * cycle(2 * phase, 0.4), twist + 10 * left, 0],
        arms: both((sign) => {
          const swing = (lag: number): number => -sign * lerp(forward, 1, 0.2) * cycle(phase, lag);
          const open = 5 * left * cycle(phase, 0.08);
          return [
            -4 + 20 * swing(0.03),
            11 + 6 * left * left + open - 1.5 * swing(0.03),
            12,
            pick(24, 34, 28) + 13 * swing(0.1),
            4 - 4 * swing(0.2),
            8,
          ];
        }),
      };
    },
  };
});
