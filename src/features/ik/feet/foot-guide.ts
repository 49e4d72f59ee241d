import type { Playback } from '../../../core/index.js';
import type { Intent } from './gait-reader.js';

/** Tells foot placement what a playback's feet are going to do, where there is no clip to read that from. */
export interface FootGuide {
  /** Fills in all of `out` for the foot with these joints. `alpha` is the pose's. */
  read(foot: readonly number[], alpha: number, out: Intent): void;
}

/** By the playback that each speaks for. */
export const footGuides: WeakMap<Playback, FootGuide> = /* @__PURE__ */ new WeakMap();
