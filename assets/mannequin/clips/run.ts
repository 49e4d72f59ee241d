import { curve, cycle, lerp } from '../curves.js';
import { byHeading, gaitRing } from '../motion/gait.js';
import { both } from '../motion/pose.js';

const DRIVE = { 0: -4, 0.2: 0, 0.4: 0, 1: 48, 1.12: 80, 1.32: 100, 1.6: 42, 1.85: -6, 2: -4 };
const BACKPEDAL = { 0: 32, 0.45: 8, 1: 12, 1.2: 10, 1.6: 45, 1.85: 50, 2: 32 };
const BOUND = { 0: 14, 0.4: 4, 1: 28, 1.3: 38, 1.7: 24, 2: 14 };

const HEEL_KICK = { 0: 0, 0.03: 0.04, 0.14: 0.2, 0.34: 0.4, 0.6: 0.3, 0.8: 0.18, 0.97: 0.03, 1: 0 };
const SKIM = { 0: 0, 0.03: 0.03, 0.2: 0.14, 0.55: 0.2, 0.8: 0.14, 0.97: 0.028, 1: 0 };

/** The runs. Sideways they bound from foot to foot, so the legs never cross. */
export const runs = gaitRing('Run', (way) => {
  const { forward, left } = way;
  const pick = (ahead: number, sideways: number, back: number): number =>
    byHeading(way, ahead, sideways, back);
  return {
    speed: pick(5, 3.2, 3.6),
    duration: 2 / 3,
    frames: 40,
    stanceFrames: 8,
    stanceCentre: [pick(0.06, 0.23, 0.1), pick(-0.1, -0.02, -0.03)],
    snap: pick(5, 9, 7),
    stagger: 0.7,
    pitch: (step) => pick(curve(step, DRIVE), curve(step, BOUND), curve(step, BACKPEDAL)),
    lift: (swing) => pick(curve(swing, HEEL_KICK), 0.75 * curve(swing, SKIM), curve(swing, SKIM)),
    body: (phase) => {
      const twist = forward * cycle(phase, 0.87);
      const lean = pick(13, 11, 5);
      return {
        shift: [
          0.01 * cycle(phase, 0.12) + 0.03 * left,
          0.034 * cycle(2 * phase, 0.68) - pick(0.05, 0.08, 0.06),
          0,
        ],
        hips: [lean - 2, -8 * twist + 5 * left, 4 * cycle(phase, 0.12) - 4 * left],
        chest: [
          lean + 2 * cycle(2 * phase, 0.3),
          15 * lerp(forward, 1, 0.15) * cycle(phase, 0.88) + 16 * left,
          -1.5 * cycle(phase, 0.14) - 8 * left,
        ],
        head: [4 + 1.2 * cycle(2 * phase, 0.45), 2 * twist + 14 * left, -2 * left],
        arms: both((sign) => {
          const swing = (peak: number): number => -sign * pick(1, 0.4, -0.6) * cycle(phase, peak);
          return [
            pick(-8, 4, 0) + 44 * swing(0.87),
            pick(14, 22, 16) - 5 * swing(0.87),
            16 + 6 * swing(0.87),
            88 + 20 * swing(0.95),
            -4 - 5 * swing(0.05),
            10,
            0.75,
          ];
        }),
      };
    },
  };
});
