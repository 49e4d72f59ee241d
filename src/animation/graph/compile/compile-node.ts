import { checkNumber, describe } from '../../../common/checks.js';
import { checkOptionNames, unknownName } from '../../../common/unknown-name.js';
import { checkFlag, PLAYBACK_OPTION_NAMES } from '../../playback/playback-options.js';
import { resolveMask } from '../../rig/mask.js';
import type { BuiltInNodeDefinition, NodeDefinition, NodeOptions, RefDefinition } from '../definition.js';
import type { NodeKind } from '../node-kind.js';
import { BlendNode } from '../nodes/blend-node.js';
import type { Blueprint, GraphNode, NodeSpec } from '../nodes/graph-node.js';
import { LayersNode } from '../nodes/layers-node.js';
import { LocomotionNode } from '../nodes/locomotion-node.js';
import { compileClip } from './compile-clip.js';
import { compileCustom } from './compile-custom.js';
import { compileMachine } from './compile-machine.js';
import {
  compileGaits,
  suitsGaitPlayer,
  compileLine,
  compilePlane,
  type CompiledSpace,
} from './compile-space.js';
import type { Place } from './place.js';
import type { Scope } from './scope.js';

/** Far above real use. Shared nodes are copied for each use, so a small file could otherwise ask for billions. */
const MOST_NODES = 10_000;
const DEEPEST = 100;

const COMMON = ['type', 'name', 'weight', 'mask'];
const OPTION_NAMES = new Map([
  ['clip', [...COMMON, 'clip', ...PLAYBACK_OPTION_NAMES]],
  ['blend', [...COMMON, 'children', 'sync']],
  ['layers', [...COMMON, 'children']],
  ['add', [...COMMON, 'children']],
  ['blend1d', [...COMMON, 'parameter', 'points', 'sync']],
  ['blend2d', [...COMMON, 'parameters', 'points', 'sync']],
  ['locomotion', [...COMMON, 'idle', 'gaits', 'speed', 'direction']],
  ['machine', [...COMMON, 'states', 'initial', 'transitions']],
  ['ref', ['type', 'node']],
]);

/** Throws unless `kind` is a kind of node that may go by this `type`. */
export function checkNodeKind(type: string, kind: NodeKind): void {
  if (OPTION_NAMES.has(type))
    throw new TypeError(`"${type}" is a built-in type of node. Give yours another name.`);
  if (typeof kind?.clips !== 'function' || typeof kind.update !== 'function') {
    throw new TypeError(
      `The kind of node "${type}" is ${describe(kind)}. Give an object with the functions clips and update.`,
    );
  }
}

const makeAll = (blueprints: Blueprint[]): GraphNode[] => blueprints.map((make) => make());

function compileSpec({ name, weight = 1, mask }: NodeOptions<string>, place: Place, scope: Scope): NodeSpec {
  if (name !== undefined && typeof name !== 'string')
    throw new TypeError(`name is ${describe(name)}. Give a string.`);
  const fromParameter = typeof weight === 'string';
  return {
    name,
    weight: fromParameter ? 1 : checkNumber('weight', weight, 0),
    weightSlot: fromParameter
      ? place.at('weight').read(() => scope.parameters.use(weight, 'weights').slot)
      : -1,
    mask:
      mask === undefined
        ? undefined
        : place.at('mask').read(() => resolveMask(scope.clips.rig, mask, scope.graph.masks)),
  };
}

function compileRef({ node }: RefDefinition, place: Place, scope: Scope): Blueprint {
  const { nodes = {} } = scope.graph;
  if (!Object.hasOwn(nodes, node))
    throw new Error(unknownName('The graph', 'node', node, Object.keys(nodes)));
  scope.made.refs.add(node);
  return compileNode(nodes[node], place.at(`(${node})`), scope);
}

function compileByType(definition: BuiltInNodeDefinition, place: Place, scope: Scope): Blueprint {
  if (definition.type === 'ref') return compileRef(definition, place, scope);
  const spec = compileSpec(definition, place, scope);
  const blend = ({ children, space }: Partial<CompiledSpace> & { children: Blueprint[] }): Blueprint => {
    const { sync = definition.type !== 'blend' } = definition as { sync?: boolean };
    checkFlag('sync', sync);
    return () => new BlendNode(spec, makeAll(children), space, sync);
  };
  const compileChildren = (children: readonly NodeDefinition[], adds = false): Blueprint[] =>
    place
      .at('children')
      .each(children, (child, here, index) =>
        compileNode(child, here, adds && index > 0 ? { ...scope, additive: true } : scope),
      );

  switch (definition.type) {
    case 'clip':
      return compileClip(definition, spec, place, scope);
    case 'blend':
      return blend({ children: compileChildren(definition.children) });
    case 'blend1d':
      return blend(compileLine(definition, place, scope));
    case 'blend2d':
      return blend(compilePlane(definition, place, scope));
    case 'locomotion': {
      const gaits = compileGaits(definition, place, scope);
      if (!suitsGaitPlayer(definition, scope)) return blend(gaits);
      return () => new LocomotionNode(spec, makeAll(gaits.children), gaits.space);
    }
    case 'machine':
      return compileMachine(definition, spec, place, scope);
    case 'layers':
    case 'add': {
      const adds = definition.type === 'add';
      const children = compileChildren(definition.children, adds);
      return () => new LayersNode(spec, makeAll(children), adds);
    }
  }
}

/** Checks a node and all beneath it, and resolves their names. */
export function compileNode(node: NodeDefinition, place: Place, scope: Scope): Blueprint {
  return place.read(() => {
    const definition =
      typeof node === 'string' ? ({ type: 'clip', clip: node } as const) : place.object(node);
    const earlier = scope.above.find(([above]) => above === definition);
    if (earlier)
      throw new Error(`it is the node at ${earlier[1].toString()} again, which makes a cycle. Break it.`);
    if (++scope.made.nodes > MOST_NODES || scope.above.length > DEEPEST) {
      throw new RangeError(
        `a graph may have ${MOST_NODES} nodes, ${DEEPEST} deep, counting each use. Simplify it.`,
      );
    }
    const inner: Scope = { ...scope, above: [...scope.above, [definition, place]] };
    const kind = scope.kinds.get(definition.type);
    if (kind) {
      const spec = compileSpec(definition as NodeOptions<string>, place, inner);
      return compileCustom(definition, kind, spec, place, inner);
    }
    const options = OPTION_NAMES.get(definition.type);
    if (!options) {
      const known = [...OPTION_NAMES.keys(), ...scope.kinds.keys()];
      throw new TypeError(unknownName('A node', 'type', definition.type, known));
    }
    checkOptionNames(`A ${definition.type} node`, definition, options);
    return compileByType(definition as BuiltInNodeDefinition, place, inner);
  });
}
