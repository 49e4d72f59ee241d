import type { Comparison } from '../definition.js';

export interface Test {
  slot: number;
  comparison: Comparison;
  value: number;
}

/** A transition, with its states and parameters resolved to indices. */
export interface Transition {
  to: number;
  tests: readonly Test[];
  /** The slots of the triggers that taking it uses up. */
  triggers: readonly number[];
  exitTime: number | undefined;
  fade: number;
  inertialize: boolean;
  priority: number;
  /** Only a transition of a priority above this may start before it is over. */
  guard: number;
}

export const COMPARISONS: readonly Comparison[] = ['<', '<=', '==', '!=', '>=', '>'];

function passes({ slot, comparison, value }: Test, parameters: readonly number[]): boolean {
  const actual = parameters[slot];
  switch (comparison) {
    case '<':
      return actual < value;
    case '<=':
      return actual <= value;
    case '==':
      return actual === value;
    case '!=':
      return actual !== value;
    case '>=':
      return actual >= value;
    case '>':
      return actual > value;
  }
}

export function conditionsHold({ tests }: Transition, parameters: readonly number[]): boolean {
  for (let index = 0; index < tests.length; index++) if (!passes(tests[index], parameters)) return false;
  return true;
}
