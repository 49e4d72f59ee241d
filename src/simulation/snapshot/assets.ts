import type { Graph } from '../../animation/graph/graph.js';
import { toSaved, type SavedFields } from '../../common/saved.js';
import type { CharacterAsset } from '../../import/index.js';
import type { Entity } from '../components.js';
import { checksumOf } from './checksum.js';
import { encode } from './encode.js';
import type { SavedAsset, SavedGraph } from './format.js';

const savedGraphs = /* @__PURE__ */ new WeakMap<Graph, SavedGraph>();

export function saveGraph(graph: Graph): SavedGraph {
  let saved = savedGraphs.get(graph);
  if (saved) return saved;
  const definition = toSaved(graph.toJSON()) as SavedFields;
  savedGraphs.set(graph, (saved = { digest: checksumOf(encode(definition)), definition }));
  return saved;
}

export function digestOf({ animator }: Entity): string | null {
  return animator?.graph ? saveGraph(animator.graph).digest : null;
}

export function saveAsset(character: CharacterAsset | undefined): SavedAsset | null {
  return character ? { name: character.name, fingerprint: character.fingerprint } : null;
}

/** Why an entity cannot take on the state of one with this asset and graph, if it cannot. */
export function findMisfit(
  entity: Entity,
  asset: SavedAsset | null,
  digest: string | null,
): string | undefined {
  const { character, animator } = entity;
  if (character?.fingerprint !== asset?.fingerprint) {
    const say = (known?: SavedAsset | null): string =>
      known ? `the asset ${known.name} (fingerprint ${known.fingerprint})` : 'no asset';
    return `had ${say(asset)}, and here has ${say(character)}. Load the same files, with the same options and clip edits`;
  }
  if (digestOf(entity) === digest) return undefined;
  return `had another graph than ${animator?.clips.rig.name} has here. Give it the same graph`;
}

export function checkTickRate(saved: number, own: number): void {
  if (saved === own) return;
  throw new Error(
    `The snapshot was taken at a tick rate of ${saved}, and this simulation's is ${own}. Create it with { tickRate: ${saved} }.`,
  );
}
