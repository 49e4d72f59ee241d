import { it } from 'vitest';
import { playAtRandom } from '../support/random-play.js';
import { replaysBodies } from '../support/peers.js';

it.runIf(replaysBodies)('stays sound, and replays exactly, whatever is done in whatever order', () =>
  playAtRandom({ runs: 5, steps: 60 }),
);
