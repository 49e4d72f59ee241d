import { loadCharacter } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import { describe, expect, it } from 'vitest';
import { playGame, withWindows } from '../support/bot.js';
import { corpusPath, hasCorpus, QUATERNIUS } from '../support/corpus.js';

const FIRST = Number(process.env.SUREFOOT_SEED ?? 1);
const GAMES = Number(process.env.SUREFOOT_GAMES ?? 3);
const SEEDS = Array.from({ length: GAMES }, (_, game) => FIRST + game);

function expectFullGame(counts, withHands = ['ladder', 'matched']) {
  for (const name of ['fell', 'gotUp', 'landed', 'windowStart', 'default', 'swim', 'dash', ...withHands])
    expect(counts[name], name).toBeGreaterThan(0);
}

it.each(SEEDS)('mannequins play for two minutes from seed %i', async (seed) =>
  expectFullGame(await playGame([withWindows(await loadMannequin())], seed, 120)),
);

describe.skipIf(!hasCorpus)('characters that lack clips', () => {
  const FILES = [QUATERNIUS, 'kaykit-knight.glb', 'gdquest-mannequiny.glb', 'khronos-cesium-man.gltf'];
  let loaded;
  const load = async (file: string) =>
    withWindows(await loadCharacter(corpusPath(file), { height: 1.7, onWarning() {} }));

  it('play as animals', async () => {
    const animals = ['m2m-horse.glb', 'quaternius-wolf.glb'].map((file) => load(file));
    expectFullGame(await playGame(await Promise.all(animals), FIRST, 120), []);
  });

  it.each(SEEDS)('play for two minutes from seed %i', async (seed) =>
    expectFullGame(await playGame(await (loaded ??= Promise.all(FILES.map(load))), seed, 120)),
  );
});
