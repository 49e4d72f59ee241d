import { curve, cycle, lerp } from '../curves.js';
import { byHeading, gaitRing } from '../motion/gait.js';
import { both } from '../motion/pose.js';

const DRIVE = { 0: -4, 0.2: 0, 0.4: 0, 1: 46, 1.12: 80, 1.35: 112, 1.64: 48, 1.87: -8, 2: -4 };
const BACKPEDAL = { 0: 32, 0.45: 8, 1: 12, 1.2: 10, 1.6: 45, 1.85: 50, 2: 32 };
const BOUND = { 0: 14, 0.4: 4, 1: 28, 1.3: 38, 1.7: 24, 2: 14 };

const HEEL_KICK = { 0: 0, 0.03: 0.04, 0.14: 0.22, 0.36: 0.43, 0.62: 0.3, 0.82: 0.19, 0.97: 0.03, 1: 0 };
const SHUFFLE = { 0: 0, 0.03: 0.032, 0.2: 0.11, 0.55: 0.14, 0.8: 0.11, 0.97: 0.032, 1: 0 };
const SKIM = { 0: 0, 0.03: 0.03, 0.2: 0.11, 0.55: 0.17, 0.8: 0.13, 0.97: 0.028, 1: 0 };

/** The runs. Sideways they bound from foot to foot, so the legs never cross. */
export const runs = gaitRing('Run', (way) => {
  const { forward, left } = way;
  const pick = (ahead: number, sideways: number, back: number): number =>
    byHeading(way, ahead, sideways, back);
  const stanceFrames = Math.round(pick(8, 4, 8));
  return {
    speed: pick(5, 3, 3.6),
    duration: pick(2 / 3, 0.48, 2 / 3),
    frames: 5 * stanceFrames,
    stanceFrames,
    stanceCentre: [lerp(pick(0.065, 0.08, 0.1), 0.21, Math.abs(left) ** 0.7), pick(-0.125, -0.02, -0.03)],
    toeOut: pick(5, 10, 6),
    snap: pick(4.2, 7, 5),
    hurry: (sign) => 0.7 * sign * left - pick(0.3, 0, 0),
    pitch: (step) => pick(curve(step, DRIVE), curve(step, BOUND), curve(step, BACKPEDAL)),
    lift: (swing) => pick(curve(swing, HEEL_KICK), curve(swing, SHUFFLE), curve(swing, SKIM)),
    body: (phase) => {
      const twist = forward * cycle(phase, 0.87);
      const lean = pick(18, 14, 7);
      return {
        shift: [
          0.01 * cycle(phase, 0.12) + 0.03 * left,
          pick(0.04, 0.02, 0.03) * cycle(2 * phase, 0.68) - pick(0.045, 0.06, 0.04),
          0,
        ],
        hips: [lean - 6, -8 * twist + 5 * left, 4 * cycle(phase, 0.12) - 4 * left],
        chest: [
          lean + 2 * cycle(2 * phase, 0.3),
          15 * lerp(forward, 1, 0.15) * cycle(phase, 0.88) + 16 * left,
          -1.5 * cycle(phase, 0.14) - 8 * left,
        ],
        head: [4 + 1.2 * cycle(2 * phase, 0.45), 2 * twist + 14 * left, -2 * left],
        arms: both((sign) => {
          const swing = (peak: number): number => -sign * lerp(forward, 1, 0.2) * cycle(phase, peak);
          return [
            pick(-8, 4, 0) + 46 * swing(0.87),
            pick(17, 24, 18) - 3 * swing(0.87),
            8 + 3 * swing(0.87),
            92 + 20 * swing(0.95),
            -4 - 5 * swing(0.05),
            10,
            0.85,
          ];
        }),
      };
    },
  };
});
