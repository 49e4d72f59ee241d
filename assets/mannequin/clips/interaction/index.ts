import type { Clip } from '../../motion/pose.js';

export const interactions: Clip[] = [];
