import { curve, cycle, ease, radians } from '../curves.js';
import { add, both, STAND, type Clip } from '../motion/pose.js';

const DURATION = 0.75;
const ANGLE = 90;

/** A quarter turn in two steps: the inside foot opens, then the outside one closes. The head and chest lead. */
function turn(name: string, way: number): Clip {
  const foot = (sign: number, phase: number): number[] => {
    const step = (phase - (sign === way ? 0.02 : 0.5)) / 0.44;
    const yaw = way * ANGLE * ease(step, 0.1, 0.9);
    const lift = curve(step, { 0: 0, 0.12: 0.025, 0.45: 0.06, 0.88: 0.022, 1: 0 });
    const [x, z] = [Math.cos(radians(yaw)), -Math.sin(radians(yaw))].map((part) => part * sign * STAND.width);
    return [x, lift, z, curve(step, { 0: 0, 0.35: 20, 0.9: 0 }), yaw + sign * STAND.toeOut, 0.4];
  };
  return {
    name,
    duration: DURATION,
    frames: 30,
    loop: true,
    pose: (seconds) => {
      const phase = seconds / DURATION;
      const lead = (peak: number): number => way * curve(phase, { 0: 0, [peak]: 1, 1: 0 });
      const weight = -way * cycle(phase, 0.25);
      return {
        root: [0, 0, way * ANGLE * (phase - (0.5 * cycle(phase, 0.25)) / (2 * Math.PI))],
        shift: add(STAND.shift, [0.045 * weight, -0.014 * Math.abs(lead(0.5))]),
        hips: add(STAND.hips, [0, 6 * lead(0.3), 3 * weight]),
        chest: add(STAND.chest, [2 * Math.abs(lead(0.5)), 17 * lead(0.35), -weight]),
        head: add(STAND.head, [0, 36 * lead(0.3)]),
        arms: both((sign) => add(STAND.arm, [10 * sign * way, 12, -8, 10], way * lead(0.55))),
        feet: both((sign) => foot(sign, phase)),
      };
    },
  };
}

export const turns = [turn('TurnLeft', 1), turn('TurnRight', -1)];
