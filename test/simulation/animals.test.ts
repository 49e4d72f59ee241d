import { loadCharacter } from 'surefoot';
import { buildBeast } from '../support/beast.js';
import { describeAnimal } from '../support/describe-animal.js';

for (const looseFeet of [false, true])
  describeAnimal(`a beast whose feet are ${looseFeet ? 'IK bones' : 'on its legs'}`, () =>
    loadCharacter(buildBeast({ looseFeet })),
  );
