import { describe } from '../../common/checks.js';
import { checkOptionNames } from '../../common/unknown-name.js';
import { ClipSet } from '../clip/clip-set.js';
import { resolveMask } from '../rig/mask.js';
import { checkNodeKind, compileNode } from './compile/compile-node.js';
import { Place } from './compile/place.js';
import type { Scope } from './compile/scope.js';
import { GRAPH_VERSION, type GraphDefinition } from './definition.js';
import type { NodeKind, NodeKinds } from './node-kind.js';
import type { Blueprint } from './nodes/graph-node.js';
import { ParameterTable, type ParameterDefinitions } from './parameters.js';

/** A character asset, or just its clips. */
export type HasClips = ClipSet | { readonly clips: ClipSet };

export function clipsOf(owner: HasClips): ClipSet {
  const clips: unknown = owner instanceof ClipSet ? owner : owner?.clips;
  if (clips instanceof ClipSet) return clips;
  throw new TypeError(`The character is ${describe(owner)}. Give what \`await loadCharacter(…)\` returns.`);
}

/** The options of `createGraph` and `parseGraph`. */
export interface GraphOptions {
  /** The kinds of custom node that the graph may use, by `type`. Default none. */
  nodes?: NodeKinds | undefined;
}

function kindsOf(options: GraphOptions): ReadonlyMap<string, NodeKind> {
  checkOptionNames('Building a graph', options, ['nodes']);
  const { nodes = {} } = options;
  const kinds = new Map<string, NodeKind>(nodes instanceof Map ? nodes : Object.entries(nodes));
  for (const [type, kind] of kinds) checkNodeKind(type, kind);
  return kinds;
}

/** A checked graph, bound to one rig's clips. It never changes, and any number of characters share it. */
export class Graph<Parameters extends ParameterDefinitions = ParameterDefinitions> {
  /** @internal */
  readonly parameters = new ParameterTable();
  /** @internal */
  readonly instantiate: Blueprint;
  /** @internal A copy, which the user cannot change. */
  readonly definition: GraphDefinition<Parameters>;

  /** @internal */
  constructor(
    /** The clips that it is bound to. */
    readonly clips: ClipSet,
    definition: GraphDefinition<Parameters>,
    options: GraphOptions = {},
  ) {
    const top = new Place();
    const { version = GRAPH_VERSION, parameters = {}, masks = {}, nodes = {} } = top.object(definition);
    if ((version as unknown) !== GRAPH_VERSION) {
      const remedy = Number(version) > GRAPH_VERSION ? 'Upgrade surefoot to read it.' : 'Give that number.';
      throw top
        .at('version')
        .error(`it is ${describe(version)}, and this surefoot reads ${String(GRAPH_VERSION)}. ${remedy}`);
    }
    top.read(() =>
      checkOptionNames('A graph', definition, ['version', 'parameters', 'masks', 'nodes', 'root']),
    );
    const graph = top.read(() => structuredClone(definition)) as GraphDefinition;
    const readEach = <Value>(
      key: string,
      values: Record<string, Value>,
      read: (name: string, place: Place) => unknown,
    ): void => {
      for (const name of Object.keys(top.at(key).object(values))) {
        const place = top.at(key).at(name);
        place.read(() => read(name, place));
      }
    };
    const scope: Scope = {
      clips,
      graph,
      parameters: this.parameters,
      kinds: kindsOf(options),
      additive: false,
      stands: false,
      above: [],
      made: { nodes: 0, refs: new Set() },
      compile: compileNode,
    };
    readEach('parameters', parameters, (name) => this.parameters.declare(name, graph.parameters![name]));
    readEach('masks', masks, (name, place) => resolveMask(clips.rig, place.object(graph.masks![name])));
    top.at('nodes').object(nodes);
    this.instantiate = compileNode(graph.root, top.at('root'), scope);
    readEach(
      'nodes',
      nodes,
      (name, place) => scope.made.refs.has(name) || compileNode(graph.nodes![name], place, scope),
    );
    this.definition = graph as GraphDefinition<Parameters>;
  }

  /** The definition, with its format version. `JSON.stringify(graph)` gives what `parseGraph` reads. */
  toJSON(): GraphDefinition<Parameters> {
    return { ...structuredClone(this.definition), version: GRAPH_VERSION };
  }
}

/**
 * Checks a graph and binds it to a character's clips. A fault is refused with the path to it.
 *
 * @example
 * const graph = createGraph(character, {
 *   parameters: { limp: 'float' },
 *   root: { type: 'layers', children: ['Walk', { type: 'clip', clip: 'Limp', weight: 'limp' }] },
 * });
 * sim.spawn({ character, graph }).animator.set('limp', 0.5);
 */
export function createGraph<const Parameters extends ParameterDefinitions = Record<never, never>>(
  character: HasClips,
  definition: GraphDefinition<Parameters>,
  options?: GraphOptions,
): Graph<Parameters> {
  return new Graph(clipsOf(character), definition, options);
}

/** As `createGraph`, from JSON text or what `JSON.parse` made of it. The JSON must state its `version`. */
export function parseGraph(character: HasClips, json: unknown, options?: GraphOptions): Graph {
  const top = new Place();
  let parsed = json;
  try {
    // trim() also drops the byte-order mark that some editors write.
    if (typeof json === 'string') parsed = JSON.parse(json.trim());
  } catch (error) {
    throw top.error(
      `it is not JSON (${(error as Error).message}). Check its syntax, and that the whole file was loaded.`,
      error,
    );
  }
  const definition = top.object(parsed) as GraphDefinition;
  if (definition.version === undefined)
    throw top.error(`it has no version. Add "version": ${GRAPH_VERSION}.`);
  return new Graph(clipsOf(character), definition, options);
}
