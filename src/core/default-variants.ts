import { defaultMachine } from '../animation/graph/default-graph.js';
import { createGraph, type Graph } from '../animation/graph/graph.js';
import type { CharacterAsset } from '../import/index.js';
import { defaultGraphs } from './default-graphs.js';
import type { Simulation } from './simulation.js';
import type { GraphDefinition, NodeKinds } from '../animation/index.js';
import type { Plugin } from './plugin.js';

/** A feature's change to the default graph. */
export interface GraphVariant {
  /** Returns the definition with the change made. */
  change(definition: GraphDefinition): GraphDefinition;
  /** The kinds of node that the change brings. */
  readonly nodes: NodeKinds;
  /** What plays them. A simulation installs it as it spawns a character that has the variant. */
  readonly plugin: Plugin;
}

const built = /* @__PURE__ */ new WeakMap<
  CharacterAsset,
  Map<GraphVariant, { graph: Graph; version: number } | undefined>
>();

/** Has every simulation that shows this asset install a plug-in, so that a state from elsewhere can be loaded. */
function requirePlugin(character: CharacterAsset, plugin: Plugin): void {
  const earlier = character.equip?.bind(character);
  character.equip = (sim, entity) => {
    earlier?.(sim, entity);
    (sim as Simulation).use(plugin);
  };
}

/**
 * The asset's default graph with a feature's change. It counts as a default graph: snapshots know it, and `setCharacter`,
 * `addClips` and saved games put the plain one in its place, for the feature to change again.
 */
export function defaultGraphWith(character: CharacterAsset, variant: GraphVariant): Graph {
  const variants = built.get(character) ?? new Map<GraphVariant, never>();
  const { version } = character.clips;
  const known = variants.get(variant);
  if (known?.version === version) return known.graph;
  if (!known) requirePlugin(character, variant.plugin);
  const definition = variant.change({ root: defaultMachine(character) });
  const graph: Graph = createGraph(character, definition, { nodes: variant.nodes });
  defaultGraphs.add(graph);
  built.set(character, variants.set(variant, { graph, version }));
  return graph;
}

/** Those that have been asked of this asset, as they are today. */
export const variantsOf = (character: CharacterAsset): Graph[] =>
  [...(built.get(character)?.keys() ?? [])].map((variant) => defaultGraphWith(character, variant));
