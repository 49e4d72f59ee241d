import { doubles } from '../../common/doubles.js';
import { encodeValue, isNumeric, ParameterTable } from '../graph/parameters.js';
import type { SavedParameters } from '../saving/saved-animator.js';
import type { Tick } from './tick.js';

let builtInsOnly: ParameterTable | undefined;

/** One character's values of a graph's parameters. */
export class ParameterValues {
  readonly values: number[];
  /** What each damped parameter was set to. */
  private readonly targets: number[];
  /** What the last tick saw of each parameter that the graph reads. */
  private readonly seen: number[];

  constructor(private readonly table: ParameterTable = (builtInsOnly ??= new ParameterTable())) {
    this.values = table.initial.slice();
    this.targets = table.initialTargets.slice();
    this.seen = doubles(table.read.length);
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
    return { values: [...this.values], targets: [...this.targets] };
  }

  load({ values, targets }: SavedParameters): void {
    values.forEach((value, slot) => (this.values[slot] = value));
    targets.forEach((value, index) => (this.targets[index] = value));
  }

  /** Damps the values, and tells the tick what their changes call for. */
  advance(tick: Tick): void {
    const { values, seen } = this;
    const { damped, read, weighing } = this.table;
    if (damped.length > 0) this.damp(tick);
    for (let index = 0; index < read.length; index++) {
      const value = values[read[index]];
      if (value === seen[index]) continue;
      seen[index] = value;
      tick.mayDecide = true;
      if (weighing[index]) tick.stir();
    }
  }

  private damp({ dt }: Tick): void {
    const { values, targets } = this;
    for (let index = 0; index < targets.length; index++) {
      const { slot, damping } = this.table.damped[index];
      const gap = (values[slot] - targets[index]) * Math.exp(-Math.abs(dt) / damping);
      // It arrives, so that a clip which it weighs falls silent.
      values[slot] = targets[index] + (Math.abs(gap) < 1e-6 ? 0 : gap);
    }
  }
}
