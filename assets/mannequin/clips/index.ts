import type { Clip } from '../motion/pose.js';
import { fall } from './fall.js';
import { idle } from './idle.js';
import { jump } from './jump.js';
import { land } from './land.js';
import { roll } from './roll.js';
import { run } from './run.js';
import { walk } from './walk.js';

export const CLIPS: Clip[] = [idle, walk('Walk', 0, 1.4), run('Run', 0, 5), jump, fall, land, roll];
