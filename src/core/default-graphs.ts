import { defaultMachine, hasTravellingGait } from '../animation/graph/default-graph.js';
import { createGraph, type Graph } from '../animation/graph/graph.js';
import type { CharacterAsset } from '../import/index.js';
import { warnOf } from '../import/late-warnings.js';

const built = new WeakMap<CharacterAsset, { graph: Graph; version: number }>();
export const defaultGraphs = /* @__PURE__ */ new WeakSet<Graph>();

/** Whether it is an asset's default graph, or a feature's variant of that. */
export const isDefaultGraph = (graph: Graph): boolean => defaultGraphs.has(graph);

/** The graph that characters of an asset share when they are given none. It follows edits to the clips. */
export function defaultGraphOf(character: CharacterAsset): Graph {
  const { version } = character.clips;
  const known = built.get(character);
  if (known?.version === version) return known.graph;
  const fault = `${character.name} has no gait that travels`;
  if (!known && !hasTravellingGait(character) && !character.warnings.some((said) => said.startsWith(fault))) {
    warnOf(
      character,
      `${fault}, so input moves it and its feet may slide. ` +
        'Add a walk or a run, or give an in-place one a rootMotion.velocity.',
    );
  }
  const graph: Graph = createGraph(character, { root: defaultMachine(character) });
  defaultGraphs.add(graph);
  built.set(character, { graph, version });
  return graph;
}
