import type { Entity } from './components.js';

/** The options of `sim.snapshot`. */
export interface SnapshotOptions {
  /**
   * False leaves out the triangles of levels, which `restore` then takes from its own simulation. Taking or restoring
   * such a snapshot wakes the bodies that touch a level. Default true.
   */
  levels?: boolean;
}

/** What `sim.save` returns: plain JSON. Its other members are not for reading. */
export interface SavedGame {
  /** Of the format. */
  readonly version: number;
  /** The rest of it. */
  readonly [member: string]: unknown;
}

/** What `sim.load` did not manage. */
export interface LoadResult {
  /** The names of saved entities that this game lacks and cannot make, such as a prop that was made in play. */
  readonly missing: readonly string[];
}

/** What the `snapshots` plug-in does for a simulation. */
export interface Store {
  snapshot(options: SnapshotOptions): Uint8Array;
  restore(bytes: Uint8Array): void;
  snapshotCharacter(entity: Entity): Uint8Array;
  restoreCharacter(entity: Entity, bytes: Uint8Array): void;
  save(): SavedGame;
  load(saved: SavedGame | string): LoadResult;
}
