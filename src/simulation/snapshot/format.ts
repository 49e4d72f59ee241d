// A snapshot's state. These names are version 1 of the format, as are those that each layer's `save` gives.
// They are types and not interfaces, so that they count as `SavedFields`.
import type { SavedFields } from '../../common/saved.js';

export type SavedAsset = { name: string; fingerprint: string };

export type SavedEntity = {
  id: number;
  /** Its place among the saved controllers, or -1 if the user has removed its body. */
  controller: number | null;
  character: SavedAsset | null;
  /** What errors call an object that is animated where it stands. */
  name: string | null;
  /** Its place among the saved graphs. */
  graph: number | null;
  animator: SavedFields | null;
  look: SavedFields | null;
  follow: SavedFields | null;
  ragdoll: SavedFields | null;
};

export type SavedMove = { action: number; kind: string; plan: SavedFields; progress: SavedFields };

export type SavedEvent = { type: string; entity: number; details: SavedFields };

export type SavedGraph = { digest: string; definition: SavedFields };

export type SavedSimulation = {
  rapier: string;
  tickRate: number;
  clock: SavedFields;
  /** Rapier's own copy is in single precision. */
  gravity: number[];
  /** Whether a ragdoll's bodies were freed since Rapier's last step. */
  jointsFreed: boolean;
  ids: SavedFields;
  /** The handles of each level's colliders. */
  levels: number[][];
  controllers: SavedFields;
  graphs: SavedGraph[];
  /** Lowest id first. */
  entities: SavedEntity[];
  /** The ids in each query whose order a tick's results depend on. */
  orders: Record<string, number[]>;
  moves: (SavedMove & { entity: number })[];
  events: SavedEvent[];
};

export type SavedCharacter = {
  tickRate: number;
  controller: SavedFields;
  character: SavedAsset | null;
  /** The digest of its definition. */
  graph: string | null;
  animator: SavedFields | null;
  move: SavedMove | null;
};
