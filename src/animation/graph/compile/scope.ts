import type { ClipSet } from '../../clip/clip-set.js';
import type { GraphDefinition, NodeDefinition } from '../definition.js';
import type { NodeKind } from '../node-kind.js';
import type { Blueprint } from '../nodes/graph-node.js';
import { isNumeric, type ParameterTable } from '../parameters.js';
import type { Place } from './place.js';

/** What a node inherits from those above it. */
export interface Scope {
  readonly clips: ClipSet;
  readonly graph: GraphDefinition;
  readonly parameters: ParameterTable;
  readonly kinds: ReadonlyMap<string, NodeKind>;
  /** Its poses are differences, to be added. */
  readonly additive: boolean;
  /** It is a locomotion's idle, which must not travel. */
  readonly stands: boolean;
  /** The definitions above it, to catch a cycle. */
  readonly above: readonly [NodeDefinition, Place][];
  /** How many nodes there are so far, and which of the graph's `nodes` they use. */
  readonly made: { nodes: number; refs: Set<string> };
  readonly compile: (definition: NodeDefinition, place: Place, scope: Scope) => Blueprint;
}

export function numericSlot({ parameters }: Scope, name: string): number {
  const parameter = parameters.use(name, 'weights');
  if (isNumeric(parameter)) return parameter.slot;
  throw new TypeError(`"${name}" is a ${parameter.type} parameter. Give a float or an int.`);
}
