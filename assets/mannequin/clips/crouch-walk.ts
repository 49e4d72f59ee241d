import { curve, cycle } from '../curves.js';
import { gaitClip, heading } from '../motion/gait.js';
import { add, both } from '../motion/pose.js';
import { CROUCH } from './crouch-idle.js';

export const crouchWalk = gaitClip({
  name: 'CrouchWalk',
  heading: heading(0),
  speed: 0.9,
  duration: 1,
  frames: 32,
  stanceFrames: 19,
  stanceCentre: [0.14, -0.07],
  toeOut: CROUCH.toeOut,
  snap: 2.5,
  hurry: () => 0,
  pitch: (step) => curve(step, { 0: -8, 0.15: 0, 0.4: 0, 1: 52, 1.2: 60, 1.85: -6, 2: -8 }),
  lift: (swing) => curve(swing, { 0: 0, 0.08: 0.026, 0.3: 0.055, 0.7: 0.06, 0.92: 0.024, 1: 0 }),
  body: (phase) => ({
    shift: add(CROUCH.shift, [0.025 * cycle(phase, 0.3), 0.02 + 0.012 * cycle(2 * phase, 0.65)]),
    hips: add(CROUCH.hips, [2, -8 * cycle(phase), 4 * cycle(phase, 0.1)]),
    chest: add(CROUCH.chest, [
      4 + 1.5 * cycle(2 * phase, 0.3),
      2 * cycle(phase, 0.05),
      -5 * cycle(phase, 0.05),
    ]),
    head: add(CROUCH.head, [cycle(2 * phase, 0.4), cycle(phase)]),
    arms: both((sign) =>
      add(CROUCH.arm, [-4 - 14 * sign * cycle(phase, 0.03), 6, -14, -6 * sign * cycle(phase, 0.12)]),
    ),
  }),
});
