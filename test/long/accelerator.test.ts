import { expect, it } from 'vitest';
import { compareYards, GROUNDS } from '../support/restless-yard.js';

const FIRST_SEED = 100 * Number(process.env.SUREFOOT_SEED ?? 1);

it.each(GROUNDS)('the accelerator changes no bit of long restless games on %s', async (ground) => {
  for (let seed = FIRST_SEED; seed < FIRST_SEED + 4; seed++) {
    const { differsAt, cleared } = await compareYards(seed, ground, 1200);
    expect(differsAt, `seed ${seed}`).toBeUndefined();
    expect(cleared, `seed ${seed}`).toBeGreaterThan(0.03);
  }
});

it('changes none in a crowd that is large enough to be prefetched', async () => {
  expect((await compareYards(FIRST_SEED, 'a box', 100, 150)).differsAt).toBeUndefined();
});
