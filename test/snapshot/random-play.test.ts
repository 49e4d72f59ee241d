import { it } from 'vitest';
import { playAtRandom } from '../support/random-play.js';

it('stays sound, and replays exactly, whatever is done in whatever order', () =>
  playAtRandom({ runs: 5, steps: 60 }));
