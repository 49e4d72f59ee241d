import { it } from 'vitest';
import { playAtRandom } from '../support/random-play.js';

it('stays sound, and replays exactly, through long games played at random', () =>
  playAtRandom({ runs: 20, steps: 160 }));
