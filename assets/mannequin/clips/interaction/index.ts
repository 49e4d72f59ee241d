import type { Clip } from '../../motion/pose.js';
import { carry, throwClip } from './carry.js';
import { handshake } from './handshake.js';
import { ride, sit } from './seated.js';

export const interactions: Clip[] = [sit, ride, carry, throwClip, handshake];
