import { loadCharacter } from 'surefoot';
import { describe, it } from 'vitest';
import { expectFullGame, FIRST, SEEDS } from '../support/bot-games.js';
import { playGame, withWindows } from '../support/bot.js';
import { corpusPath, hasCorpus, QUATERNIUS } from '../support/corpus.js';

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
