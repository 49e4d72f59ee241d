import type { GraphDefinition, MachineDefinition, NodeDefinition } from '../../../core/index.js';

export const NODE = 'motionMatching';
/** The parameter that is true while the database has what the stick asks for, and the machine that it switches. */
export const COVERS = 'motionMatching';
/** In seconds. */
const FADE = 0.25;

type Node = Exclude<NodeDefinition, string>;

/** A copy of plain data in which `change` has replaced each object that it returns something for. */
function replace<Value>(value: Value, change: (node: Node) => unknown): Value {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((member: unknown) => replace(member, change)) as Value;
  const changed = change(value as unknown as Node);
  if (changed !== undefined) return changed as Value;
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [key, replace(member, change)]),
  ) as Value;
}

function has(definition: GraphDefinition, test: (node: Node) => boolean): boolean {
  let isFound = false;
  replace(definition, (node) => void (isFound ||= test(node)));
  return isFound;
}

export const hasMatchingNode = (definition: GraphDefinition): boolean =>
  has(definition, ({ type }) => type === NODE);

const isDefaultMachine = (node: Node): node is MachineDefinition<string> =>
  node.type === 'machine' && node.name === 'default' && 'Move' in node.states;

/** Matching, with what it replaces beside it for what the database lacks. */
function matchedOr(own: NodeDefinition | null): MachineDefinition<string> {
  const isObject = typeof own === 'object' && own !== null;
  // Its place in a blend or a layer passes to the machine.
  const { weight, mask, ...gaits } = (isObject ? own : {}) as Pick<
    MachineDefinition<string>,
    'weight' | 'mask'
  >;
  return {
    type: 'machine',
    name: COVERS,
    ...(weight !== undefined && { weight }),
    ...(mask !== undefined && { mask }),
    states: { Matched: { type: NODE }, Gaits: isObject ? (gaits as Node) : own },
    transitions: [
      { from: 'Matched', to: 'Gaits', when: [[COVERS, '==', false]], fade: FADE },
      { from: 'Gaits', to: 'Matched', when: [COVERS], fade: FADE },
    ],
  };
}

/** Puts matching in the default machine's `Move`, or else in the first `locomotion` node. Undefined if there is neither. */
export function withMatching(definition: GraphDefinition): GraphDefinition | undefined {
  const hasDefault = has(definition, isDefaultMachine);
  let isDone = false;
  const changed = replace(definition, (node) => {
    if (hasDefault ? !isDefaultMachine(node) : isDone || node.type !== 'locomotion') return undefined;
    isDone = true;
    return isDefaultMachine(node)
      ? { ...node, states: { ...node.states, Move: matchedOr(node.states.Move) } }
      : matchedOr(node);
  });
  return isDone
    ? { ...changed, parameters: { ...changed.parameters, [COVERS]: { type: 'bool', value: true } } }
    : undefined;
}

/** Undoes `withMatching`. Undefined for a graph that it did not make. */
export function withoutMatching({
  parameters = {},
  ...definition
}: GraphDefinition): GraphDefinition | undefined {
  const { [COVERS]: switches, ...others } = parameters;
  const restored = replace(definition, (node) => {
    if (node.type !== 'machine' || node.name !== COVERS) return undefined;
    const { states, weight, mask } = node;
    return typeof states.Gaits === 'object' && states.Gaits
      ? { ...states.Gaits, weight, mask }
      : states.Gaits;
  });
  return switches && { ...restored, parameters: others };
}
