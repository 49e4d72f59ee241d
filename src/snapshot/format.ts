// A snapshot's state. These names are version 2 of the format, as are those that each layer's `save` gives.
// They are types and not interfaces, so that they count as `SavedFields`.
import type { SavedFields } from '../common/saved.js';

/** `swapped` says that the entity was spawned with another asset. */
export type SavedAsset = { name: string; fingerprint: string; swapped: boolean };

export type SavedEntity = {
  id: number;
  /** Its place among the saved controllers, or -1 if the user has removed its body. */
  controller: number | null;
  character: SavedAsset | null;
  /** What errors call an object that is animated where it stands. */
  name: string | null;
  saveKey: string | null;
  /** Its place among the saved graphs. */
  graph: number | null;
  animator: SavedFields | null;
  look: SavedFields | null;
  follow: SavedFields | null;
  /** Those of plug-ins, by name. */
  components: SavedFields;
};

export type SavedEvent = { type: string; entity: number; details: SavedFields };

/** `isDefault` is null if it is not known whether the graph was its asset's own. */
export type SavedGraphName = { digest: string; isDefault: boolean | null };

export type SavedGraph = SavedGraphName & { definition: SavedFields };

export type SavedSimulation = {
  rapier: string;
  tickRate: number;
  clock: SavedFields;
  /** Rapier's own copy is in single precision. */
  gravity: number[];
  /** Whether bodies with joints were freed since Rapier's last step. */
  jointsFreed: boolean;
  ids: SavedFields;
  /** The handles of each level's colliders. */
  levels: number[][];
  /** The handle of each collider whose shape was left out, and a digest of that shape. */
  leftOut: [handle: number, digest: string][];
  controllers: SavedFields;
  graphs: SavedGraph[];
  /** Lowest id first. */
  entities: SavedEntity[];
  /** The ids in each query whose order a tick's results depend on. */
  orders: Record<string, number[]>;
  events: SavedEvent[];
};

export type SavedCharacter = {
  tickRate: number;
  controller: SavedFields;
  character: SavedAsset | null;
  graph: SavedGraphName | null;
  animator: SavedFields | null;
  components: SavedFields;
};
