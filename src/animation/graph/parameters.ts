import { checkNumber, describe } from '../../common/checks.js';
import { doubles } from '../../common/doubles.js';
import { checkOptionNames, unknownName } from '../../common/unknown-name.js';

/** A `trigger` is a bool that stays set until a transition uses it. */
export type ParameterType = 'float' | 'int' | 'bool' | 'trigger';

/** A type, or a type with a first value. A trigger stays set until a transition uses it. */
export type ParameterDefinition =
  | ParameterType
  | {
      type: 'float';
      value?: number;
      /** Seconds in which it closes 63% of the gap to what was set. Default 0: at once. */
      damping?: number;
    }
  | { type: 'int'; value?: number }
  | { type: 'bool'; value?: boolean }
  | { type: 'trigger' };

/** A graph's own parameters, by name. */
export type ParameterDefinitions = Readonly<Record<string, ParameterDefinition>>;

/** What a parameter of this definition holds. */
export type ParameterValue<Definition> = Definition extends 'float' | 'int' | { type: 'float' | 'int' }
  ? number
  : boolean;

/** What every graph has, and a simulation sets on each tick. A graph that declares one of these names owns it. */
export const BUILT_IN_PARAMETERS = {
  speed: 'float',
  direction: 'float',
  velocityX: 'float',
  velocityZ: 'float',
  turn: 'float',
  verticalSpeed: 'float',
  airTime: 'float',
  grounded: { type: 'bool', value: true },
  jumped: 'bool',
  crouching: 'bool',
  impact: 'float',
} as const satisfies ParameterDefinitions;

/** The parameters that a simulation sets on every tick, from a character's control and controller. */
export type BuiltInParameter = keyof typeof BUILT_IN_PARAMETERS;

/** Where each built-in parameter is in every graph's values. */
export const BUILT_IN_SLOT = /* @__PURE__ */ Object.fromEntries(
  /* @__PURE__ */ Object.keys(BUILT_IN_PARAMETERS).map((name, slot) => [name, slot]),
) as Record<BuiltInParameter, number>;

export interface Parameter {
  name: string;
  type: ParameterType;
  slot: number;
  damping: number;
}

const TYPES = ['float', 'int', 'bool', 'trigger'];

export const isNumeric = ({ type }: Parameter): boolean => type === 'float' || type === 'int';

/** The number that stands for a value, which must be of the parameter's type. */
export function encodeValue(parameter: Parameter, value: unknown): number {
  const { name, type } = parameter;
  if (isNumeric(parameter)) {
    if (type === 'int' ? Number.isInteger(value) : Number.isFinite(value)) return value as number;
  } else if (typeof value === 'boolean') {
    return Number(value);
  }
  const wanted = isNumeric(parameter) ? `a ${type === 'int' ? 'whole' : 'finite'} number` : 'true or false';
  throw new TypeError(`The ${type} parameter "${name}" cannot be ${describe(value)}. Give ${wanted}.`);
}

/** A graph's parameters, each resolved to a slot in an array of values. */
export class ParameterTable {
  readonly initial: number[] = doubles(0);
  /** By slot. It includes the built-in ones that a graph's own hide. */
  readonly all: Parameter[] = [];
  readonly damped: Parameter[] = [];
  readonly initialTargets: number[] = doubles(0);
  /** The slots that the graph reads. `weighing` says of each whether it affects weights, or only transitions. */
  readonly read: number[] = [];
  readonly weighing: boolean[] = [];
  private readonly byName = new Map<string, Parameter>();

  constructor(builtIns: ParameterDefinitions = BUILT_IN_PARAMETERS) {
    for (const [name, definition] of Object.entries(builtIns)) this.declare(name, definition);
  }

  get names(): string[] {
    return [...this.byName.keys()];
  }

  declare(name: string, definition: ParameterDefinition): void {
    const full = typeof definition === 'object' && definition !== null ? definition : { type: definition };
    const { type, value, damping } = full as { type: ParameterType; value?: unknown; damping?: unknown };
    if (!TYPES.includes(type)) throw new TypeError(unknownName('A parameter', 'type', type, TYPES));
    checkOptionNames(`A ${type} parameter`, full, [
      'type',
      'value',
      ...(type === 'float' ? ['damping'] : []),
    ]);
    const parameter = {
      name,
      type,
      slot: this.initial.length,
      damping: checkNumber('damping', damping ?? 0, 0),
    };
    this.initial.push(value === undefined ? 0 : encodeValue(parameter, value));
    this.all.push(parameter);
    this.byName.set(name, parameter);
    if (parameter.damping === 0) return;
    this.damped.push(parameter);
    this.initialTargets.push(this.initial[parameter.slot]);
  }

  /** As `get`, for a part of the graph that will read it. */
  use(name: string, purpose: 'weights' | 'transitions'): Parameter {
    const parameter = this.get(name);
    if (!this.read.includes(parameter.slot)) this.read.push(parameter.slot);
    this.weighing[this.read.indexOf(parameter.slot)] ||= purpose === 'weights';
    return parameter;
  }

  get(name: string): Parameter {
    const parameter = this.byName.get(name);
    if (!parameter) throw new Error(unknownName('The graph', 'parameter', name, this.byName.keys()));
    return parameter;
  }
}
