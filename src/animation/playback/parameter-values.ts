import { doubles } from '../../common/doubles.js';
import {
  BUILT_IN_SLOT,
  encodeValue,
  isNumeric,
  ParameterTable,
  type Parameter,
} from '../graph/parameters.js';
import type { SavedParameters } from '../saving/saved-animator.js';
import type { Tick } from './tick.js';

let builtInsOnly: ParameterTable | undefined;

const isBuiltIn = ({ name, slot }: Parameter): boolean =>
  (BUILT_IN_SLOT as Record<string, number>)[name] === slot;

/** The number for a saved value, or undefined if there is none of the parameter's type. */
function savedValue(saved: Record<string, number | boolean>, parameter: Parameter): number | undefined {
  const value = saved[parameter.name];
  const isOfType = typeof value === (isNumeric(parameter) ? 'number' : 'boolean');
  return isOfType && (parameter.type !== 'int' || Number.isInteger(value)) ? Number(value) : undefined;
}

/** One character's values of a graph's parameters. */
export class ParameterValues {
  readonly values: number[];
  /** What each damped parameter was set to. */
  private readonly targets: number[];
  /** What the last tick saw of each parameter that the graph reads. */
  readonly seen: number[];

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
    const saved: SavedParameters = { builtIn: {}, declared: {}, dampedTo: {} };
    for (const parameter of this.table.all) {
      const value = this.values[parameter.slot];
      const group = isBuiltIn(parameter) ? saved.builtIn : saved.declared;
      group[parameter.name] = isNumeric(parameter) ? value : value !== 0;
    }
    this.table.damped.forEach(({ name }, index) => (saved.dampedTo[name] = this.targets[index]));
    return saved;
  }

  /** Takes values by name, so they may be another graph's. A parameter that has none goes back to its first value. */
  load({ builtIn, declared, dampedTo }: SavedParameters): void {
    const { table, values, targets } = this;
    for (const parameter of table.all) {
      const { name, slot, damping } = parameter;
      // A graph's own parameter hides the built-in one of its name, which keeps its own value.
      const isHidden = table.get(name) !== parameter;
      const value =
        (isHidden ? undefined : savedValue(declared, parameter)) ?? savedValue(builtIn, parameter);
      const target = isHidden ? undefined : savedValue(dampedTo, parameter);
      values[slot] = (damping > 0 ? value : (target ?? value)) ?? table.initial[slot];
      if (damping > 0) targets[table.damped.indexOf(parameter)] = target ?? values[slot];
    }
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
      if (weighing[index]) tick.markDirty();
    }
  }

  private damp({ dt }: Tick): void {
    const { values, targets } = this;
    for (let index = 0; index < targets.length; index++) {
      const { slot, damping } = this.table.damped[index];
      const gap = (values[slot] - targets[index]) * Math.exp(-Math.abs(dt) / damping);
      // Snap to the target, so that a clip which this parameter weighs can reach a weight of exactly 0.
      values[slot] = targets[index] + (Math.abs(gap) < 1e-6 ? 0 : gap);
    }
  }
}
