import { cycle, ease } from '../../curves.js';
import { freeKeyframes } from '../../motion/keyframes.js';
import { add, both, STAND, standingFoot, type Clip } from '../../motion/pose.js';

/** Two rungs. */
const RISE = 0.6;
const CYCLE = 0.5;
const [TOP, BEYOND, END] = [1.05, 0.8, 1.1];

const GRIP = [62, 14, 0, 84, -14, 84, 0.8];
const BODY = { shift: [0, -0.06, -0.08], hips: [12], chest: [14], head: [-12] };
const onRung = (sign: number, height: number): number[] => [sign * 0.11, height, 0.19, 8, sign * 14, 0.5];

/** Each foot goes up two rungs with the other side's hand, while the root rises in two surges. */
export const ladderClimb: Clip = {
  name: 'LadderClimb',
  duration: CYCLE,
  frames: 10,
  loop: true,
  pose(seconds) {
    const phase = seconds / CYCLE;
    const height = RISE * (phase + 0.025 * cycle(2 * phase, 0.25));
    /** How far a foot has come, with the left in mid-stance at phase 0. */
    const footHeight = (sign: number): number => {
      const own = phase + (sign > 0 ? 0 : 0.5);
      return RISE * (Math.floor(own) + ease(own % 1, 0.3, 0.7) - (sign > 0 ? 0 : 0.5)) + 0.21;
    };
    return {
      root: [0, 0, 0, height],
      shift: add(BODY.shift, [0.025 * cycle(phase)]),
      hips: add([...BODY.hips, 0, 0], [0, 0, -5 * cycle(phase, 0.75)]),
      chest: add([...BODY.chest, 0, 0], [0, 0, 4 * cycle(phase, 0.75)]),
      head: BODY.head,
      arms: both((sign) => add(GRIP, [1, 0, 0, -0.6], 150 * (footHeight(-sign) - height - 0.21))),
      feet: both((sign) => onRung(sign, footHeight(sign))),
    };
  },
};

const arm = { 0: GRIP, 0.5: [74, 14, 0, 30, -50, 84, 0.8], 0.8: [30, 18, 10, 44, 0, 30], [END]: STAND.arm };
const onTop = (sign: number): number[] => add(standingFoot(sign, BEYOND), [0, TOP]);

/** From the last rungs to standing beyond them, bent over the hands on the way. */
export const ladderTop: Clip = {
  name: 'LadderTop',
  duration: END,
  frames: 12,
  pose: freeKeyframes({
    root: { 0: [0, 0, 0, 0], 0.6: [0, 0.05, 0, 0.95], 0.75: [0, 0.35, 0, TOP], [END]: [0, BEYOND, 0, TOP] },
    shift: {
      0: BODY.shift,
      0.55: [0, 0.66, 0.02],
      0.85: [0, 0.94, 0.6],
      [END]: add(STAND.shift, [0, TOP, BEYOND]),
    },
    hips: { 0: BODY.hips, 0.55: [56], [END]: STAND.hips },
    chest: { 0: BODY.chest, 0.55: [78], [END]: STAND.chest },
    head: { 0: BODY.head, 0.55: [34], [END]: STAND.head },
    leftArm: arm,
    rightArm: arm,
    leftFoot: { 0: onRung(1, 0.15), 0.3: onRung(1, 0.75), 0.65: onRung(1, 0.75), 1: onTop(1) },
    rightFoot: { 0.3: onRung(-1, 0.45), 0.5: onRung(-1, TOP), 0.7: onTop(-1) },
  }),
};
