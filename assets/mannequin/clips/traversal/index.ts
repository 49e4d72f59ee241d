import type { Clip } from '../../motion/pose.js';
import { hang, pullUp, shimmies } from './hang.js';
import { ladderClimb, ladderTop } from './ladder.js';
import { dash, jumpFlip, slide } from './stunts.js';
import { swim, swimIdle } from './swim.js';

export const traversals: Clip[] = [
  swim,
  swimIdle,
  ladderClimb,
  ladderTop,
  hang,
  ...shimmies,
  pullUp,
  dash,
  slide,
  jumpFlip,
];
