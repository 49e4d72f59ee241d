import { CORPUS_BODIES, MANNEQUIN } from '../support/bodies.js';
import { describeFeet, describeReaching, describeWarps } from '../support/describe-moves.js';

for (const body of [MANNEQUIN, ...CORPUS_BODIES]) {
  describeFeet(body, [{}, { lead: 0.11, fps: 30 }, { lead: 0.23, fps: 144 }]);
  describeReaching(body);
  describeWarps(body, [0.6, 0.8, 1, 1.2, 1.5, 1.75, 2]);
}
