import { loadCharacter } from 'surefoot';
import { describe } from 'vitest';
import { corpusPath, hasCorpus } from '../support/corpus.js';
import { describeAnimal } from '../support/describe-animal.js';

describe.skipIf(!hasCorpus)('as a character,', () => {
  for (const file of [
    'm2m-horse.glb',
    'm2m-fox.glb',
    'm2m-spider.glb',
    'quaternius-wolf.glb',
    'khronos-fox.glb',
  ])
    describeAnimal(file, () => loadCharacter(corpusPath(file)));
});
