import { keyframes } from '../../motion/keyframes.js';
import { STAND, type Clip } from '../../motion/pose.js';

const END = 0.7;
/** Leaning back against the load, with the forearms ahead and the palms facing each other. */
const HOLD = { chest: [-5, 0, 0], head: [4, 0, 0], arm: [14, 12, 4, 72, 0, 0, 0] };

const holding = keyframes({
  chest: { 0: HOLD.chest, 1: HOLD.chest },
  head: { 0: HOLD.head, 1: HOLD.head },
  leftArm: { 0: HOLD.arm, 1: HOLD.arm },
  rightArm: { 0: HOLD.arm, 1: HOLD.arm },
});

export const carry: Clip = { name: 'Carry', duration: 2, frames: 1, loop: true, pose: () => holding(0) };

const arm = {
  0: HOLD.arm,
  0.2: [-4, 16, 4, 96, 0, 0, 0],
  0.4: [92, 10, 4, 22, 0, 0, 0],
  0.5: [88, 12, 6, 18, 0, 20, 0],
  [END]: [20, 13, 12, 40, 4, 10, 0],
};

/** A heave from the waist with both hands, which are fastest at 0.3 s. */
export const throwClip: Clip = {
  name: 'Throw',
  duration: END,
  frames: 10,
  pose: keyframes({
    chest: { 0: HOLD.chest, 0.18: [-13], 0.42: [15], [END]: STAND.chest },
    head: { 0: HOLD.head, 0.2: [0], 0.45: [-2], [END]: STAND.head },
    leftArm: arm,
    rightArm: arm,
  }),
};
