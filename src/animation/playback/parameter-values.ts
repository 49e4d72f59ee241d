import { encodeValue, isNumeric, ParameterTable } from '../graph/parameters.js';
import type { SavedParameters } from '../saving/saved-animator.js';

let builtInsOnly: ParameterTable | undefined;

/** One character's values of a graph's parameters. */
export class ParameterValues {
  readonly values: Float64Array;
  /** What each damped parameter was set to. */
  private readonly targets: number[];

  constructor(private readonly table: ParameterTable = (builtInsOnly ??= new ParameterTable())) {
    this.values = Float64Array.from(table.initial);
    this.targets = table.damped.map(({ slot }) => table.initial[slot]);
  }

  set(name: string, value: unknown): void {
    const parameter = this.table.get(name);
    const encoded = encodeValue(parameter, value);
    if (parameter.damping > 0) this.targets[this.table.damped.indexOf(parameter)] = encoded;
    else this.values[parameter.slot] = encoded;
  }

  get(name: string): number | boolean {
    const parameter = this.table.get(name);
    const value = this.values[parameter.slot];
    return isNumeric(parameter) ? value : value !== 0;
  }

  list(): Record<string, number | boolean> {
    return Object.fromEntries(this.table.names.map((name) => [name, this.get(name)]));
  }

  save(): SavedParameters {
    return { values: Array.from(this.values), targets: [...this.targets] };
  }

  load({ values, targets }: SavedParameters): void {
    this.values.set(values);
    this.targets.splice(0, Infinity, ...targets);
  }

  damp(dt: number): void {
    const { values, targets } = this;
    for (let index = 0; index < targets.length; index++) {
      const { slot, damping } = this.table.damped[index];
      const gap = (values[slot] - targets[index]) * Math.exp(-Math.abs(dt) / damping);
      // It arrives, so that a clip which it weighs falls silent.
      values[slot] = targets[index] + (Math.abs(gap) < 1e-6 ? 0 : gap);
    }
  }
}
