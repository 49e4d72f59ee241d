// Format 1 holds a graph's state by position, with a fingerprint of the graph and no names. This finds the names.
import type { ClipSet } from '../clip/clip-set.js';
import type { BuiltInNodeDefinition, GraphDefinition, NodeDefinition } from '../graph/definition.js';
import type { ParameterTable } from '../graph/parameters.js';
import { fingerprintOf } from './identity.js';

export type OldNode = { own: { states?: (OldNode | null)[]; children?: OldNode[]; active?: number[] } };

/** A node's place and names. `children` has `null` for a machine's empty state. */
export interface Outline {
  type: string;
  name: string | undefined;
  weightSlot: number;
  children: (Outline | null)[];
  stateNames?: string[];
  clip?: { name: string; additive: boolean; passes: number };
  /** What the fingerprint holds of a blend or of layers. */
  traits?: unknown[];
}

/** Bounds the search in a graph that has gained very many nodes. */
const MOST_CANDIDATES = 4096;

function outlineGraph(graph: GraphDefinition, clips: ClipSet, table: ParameterTable): Outline {
  function outline(given: NodeDefinition, additive: boolean): Outline {
    const node = (typeof given === 'string' ? { type: 'clip', clip: given } : given) as BuiltInNodeDefinition;
    if (node.type === 'ref') return outline(graph.nodes![node.node], additive);
    const weightSlot = typeof node.weight === 'string' ? table.get(node.weight).slot : -1;
    const base = { type: node.type as string, name: node.name, weightSlot, children: [] };
    const blend = (nodes: readonly NodeDefinition[], traits: unknown[]): Outline => ({
      ...base,
      type: 'blend',
      traits,
      children: nodes.map((child) => outline(child, additive)),
    });
    switch (node.type) {
      case 'clip': {
        const name = typeof node.clip === 'string' ? node.clip : (clips.names[node.clip] ?? `${node.clip}`);
        return {
          ...base,
          clip: { name, additive, passes: node.repeat ?? (node.loop === false ? 1 : Infinity) },
        };
      }
      case 'blend':
        return blend(node.children, ['blend', node.sync ?? false]);
      case 'blend1d':
      case 'blend2d':
        return blend(
          node.points.map((point) => point.node),
          ['space', node.sync ?? true],
        );
      case 'locomotion':
        return blend([...node.gaits, ...(node.idle === undefined ? [] : [node.idle])], ['space', true]);
      case 'layers':
      case 'add': {
        const adds = node.type === 'add';
        const children = node.children.map((child, at) => outline(child, additive || (adds && at > 0)));
        return { ...base, type: 'layers', traits: [node.type], children };
      }
      case 'machine': {
        const children = Object.values(node.states).map((state) =>
          state === null ? null : outline(state, additive),
        );
        return { ...base, stateNames: Object.keys(node.states), children };
      }
      default:
        // Format 1 had no custom nodes, so nothing saved will fit this one.
        return base;
    }
  }
  return outline(graph.root, false);
}

function typeOf({ own }: OldNode): string {
  if (own.states) return 'machine';
  if (!own.children) return 'clip';
  return own.active ? 'blend' : 'layers';
}

/** Each way to leave out children of `outline`, at any depth, so that it has the shape of `saved`. */
function* fittings(outline: Outline | null, saved: OldNode | null): Generator<Outline | null> {
  if (!saved) {
    yield outline;
    return;
  }
  if (outline?.type !== typeOf(saved)) return;
  const wanted = saved.own.states ?? saved.own.children ?? [];
  const { children, stateNames } = outline;
  function* choose(indices: number[], chosen: (Outline | null)[]): Generator<Outline> {
    const needed = wanted.length - chosen.length;
    if (needed === 0) {
      yield { ...outline!, children: chosen, stateNames: stateNames && indices.map((at) => stateNames[at]) };
      return;
    }
    for (let index = (indices.at(-1) ?? -1) + 1; index + needed <= children.length; index++)
      for (const child of fittings(children[index], wanted[chosen.length]))
        yield* choose([...indices, index], [...chosen, child]);
  }
  yield* choose([], []);
}

/** What format 1 hashed of a node. It counted windows, which may all have been added since. */
function recipeOf(outline: Outline, clips: ClipSet, countsWindows: boolean): unknown[] {
  const { name, weightSlot, clip, stateNames, children } = outline;
  let own = outline.traits ?? ['machine', stateNames, children.map(Boolean)];
  if (clip) {
    const known = clips.has(clip.name) ? clips.get(clip.name) : undefined;
    const windows = countsWindows ? known?.windows.length : 0;
    const saved = { name: clip.name, duration: known?.duration, additive: clip.additive, windows };
    own = ['clip', saved, clip.passes];
  }
  return [
    name,
    weightSlot,
    own,
    children.flatMap((child) => (child ? [recipeOf(child, clips, countsWindows)] : [])),
  ];
}

/** Lower for an outline whose clips stand earlier in the set. Added clips come last. */
function newness(outline: Outline | null, names: string[]): number {
  if (outline?.clip) return names.indexOf(outline.clip.name);
  return Math.max(-1, ...(outline?.children ?? []).map((child) => newness(child, names)));
}

/**
 * The outline of the graph that the state was saved from. `definition` may have gained states and clips since, so
 * this looks for the part of it that has the saved fingerprint, and failing that takes the part with the oldest clips.
 */
export function findOutline(
  saved: OldNode,
  fingerprint: number,
  definition: GraphDefinition | undefined,
  clips: ClipSet,
  table: ParameterTable,
): Outline {
  const parameters = [table.names, table.initial.length, table.damped.map(({ name }) => name)];
  const { names } = clips;
  let best: Outline | undefined;
  let tried = 0;
  for (const candidate of fittings(definition ? outlineGraph(definition, clips, table) : null, saved)) {
    const isSame = (countsWindows: boolean): boolean =>
      fingerprintOf([...parameters, recipeOf(candidate!, clips, countsWindows)]) === fingerprint;
    if (isSame(true) || isSame(false)) return candidate!;
    if (!best || newness(candidate, names) < newness(best, names)) best = candidate!;
    if (++tried === MOST_CANDIDATES) break;
  }
  if (best) return best;
  throw new Error(
    `The saved animation is of another graph than ${clips.rig.name} has, with nodes or states that are gone. ` +
      'Give it the graph that it had when it was saved.',
  );
}
