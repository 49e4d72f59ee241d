import { fileURLToPath } from 'node:url';
import { corpusPath, hasCorpus, QUATERNIUS } from '../../support/corpus.js';

export const FILES = {
  mannequin: fileURLToPath(new URL('../../../assets/mannequin.glb', import.meta.url)),
  ...(hasCorpus && { quaternius: corpusPath(QUATERNIUS), knight: corpusPath('kaykit-knight.glb') }),
};
