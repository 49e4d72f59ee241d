import type { ClipSet } from '../animation/clip/clip-set.js';
import type { GraphDefinition, MachineDefinition } from '../animation/graph/definition.js';
import type { Graph } from '../animation/graph/graph.js';
import { checksumOf } from '../common/hash.js';
import { toSaved, type SavedFields } from '../common/saved.js';
import type { Context } from '../core/context.js';
import { defaultGraphOf, isDefaultGraph } from '../core/default-graphs.js';
import { variantsOf } from '../core/default-variants.js';
import { buildGraph } from '../core/spawn.js';
import type { CharacterAsset } from '../import/index.js';
import { FORMAT_1_WORDS } from './codec/common-words.js';
import { encode } from './codec/encode.js';
import type { SavedGraph, SavedGraphName } from './format.js';

const savedGraphs = /* @__PURE__ */ new WeakMap<Graph, SavedGraph>();

export function saveGraph(graph: Graph): SavedGraph {
  let saved = savedGraphs.get(graph);
  if (saved) return saved;
  const definition = toSaved(graph.toJSON()) as SavedFields;
  saved = {
    digest: checksumOf(encode(definition, FORMAT_1_WORDS)),
    isDefault: isDefaultGraph(graph),
    definition,
  };
  savedGraphs.set(graph, saved);
  return saved;
}

export function definitionOf(saved: SavedGraphName | null | undefined): GraphDefinition | undefined {
  return (saved as SavedGraph | null | undefined)?.definition as GraphDefinition | undefined;
}

/** Format 1 does not say, so a graph is taken to have been the default if it looks like it and the entity has that. */
function wasDefault(saved: SavedGraphName, current: Graph | undefined): boolean {
  if (saved.isDefault !== null) return saved.isDefault;
  const root = definitionOf(saved)?.root as MachineDefinition<string> | undefined;
  return !!current && isDefaultGraph(current) && (!root || root.name === 'default');
}

/** Picks the graph into which an animator's saved state goes. */
export class GraphChooser {
  private readonly built = new Map<ClipSet, Map<string, Graph>>();

  constructor(private readonly context: Context) {}

  /** A default graph is the one of today, so that it has whatever clips were added since. */
  choose(
    saved: SavedGraphName | null | undefined,
    clips: ClipSet,
    character: CharacterAsset | undefined,
    current: Graph | undefined,
  ): Graph | undefined {
    if (!saved) return undefined;
    const isSame = (graph: Graph): boolean => saveGraph(graph).digest === saved.digest;
    if (current && isSame(current)) return current;
    const variant = character && variantsOf(character).find(isSame);
    if (variant) return variant;
    if (
      character &&
      (wasDefault(saved, current) || (saved.isDefault === null && isSame(defaultGraphOf(character))))
    )
      return defaultGraphOf(character);
    if (definitionOf(saved)) return this.build(saved, clips, current);
    // A graph of the user's own may have been edited since, and takes the state by name.
    if (current && saved.isDefault !== null && !isDefaultGraph(current)) return current;
    throw new Error(
      `The character in the snapshot had another graph than ${clips.rig.name} has here. Give it the same graph.`,
    );
  }

  private build(saved: SavedGraphName, clips: ClipSet, current: Graph | undefined): Graph {
    const known = this.built.get(clips) ?? new Map<string, Graph>();
    try {
      const graph = known.get(saved.digest) ?? buildGraph(this.context, clips, definitionOf(saved)!);
      this.built.set(clips, known.set(saved.digest, graph));
      return graph;
    } catch (error) {
      // It names a clip that is gone. If the state plays that clip, the animator will refuse it by name.
      if (current) return current;
      throw error;
    }
  }
}
