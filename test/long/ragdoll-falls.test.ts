import { it } from 'vitest';
import { expectSoundFall, FALLERS } from '../support/falls.js';

const falls = Array.from({ length: 200 }, (_, seed) => [seed, ...FALLERS[seed % FALLERS.length]] as const);

it.each(falls)('fall %i, of %s, holds together and comes to rest above the floor', async (seed, _, load) => {
  await expectSoundFall(await load(), seed);
});
