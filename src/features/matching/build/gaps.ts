import type { Coverage } from '../data/coverage.js';

const speed = (value: number): string => value.toFixed(1);

/** What the takes lack, each with what comes of that. `captured` is what they cover alone, and `all` with the character's own clips. */
export function warnOfGaps(character: string, captured: Coverage | undefined, all: Coverage): string[] {
  const warnings: string[] = [];
  const filled: string[] = [];
  const fastest = Math.max(all.walk?.to ?? 0, all.run?.to ?? 0);
  const check = (key: keyof Coverage, what: string, outcome: string): void => {
    if (!all[key]) warnings.push(`The motion database has no ${what}, so ${outcome}. Add a take with one.`);
    else if (captured && !captured[key]) filled.push(what);
  };
  check('walk', 'walk', 'it creeps in a run');
  check('run', 'run', `it goes little faster than ${speed(fastest)} m/s`);
  check('starts', 'start', 'it fades from standing into its stride');
  check('stops', 'stop', 'it fades from its stride into standing');
  check('turns', 'turn on the move', 'it is steered round corners');
  check('pivots', 'pivot', 'it is steered round when it turns back');
  if (filled.length > 0)
    warnings.push(
      `The takes have no ${filled.join(', no ')}, so ${character}'s own clips stand in. Add takes of those.`,
    );
  if (all.walk && all.run && all.run.from > 2 * all.walk.to) {
    warnings.push(
      `The motion database has nothing from ${speed(all.walk.to)} to ${speed(all.run.from)} m/s, so strides are stretched there. Add a jog.`,
    );
  }
  return warnings;
}
