import { describeCorpusLevels } from '../support/corpus-levels.js';

describeCorpusLevels({ walks: 60, ticks: 1000 });
