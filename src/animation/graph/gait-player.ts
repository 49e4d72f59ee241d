import type { Clip } from '../clip/clip.js';

/** One character's `locomotion` node, as a `GaitPlayer` gets it. */
export interface Locomotion {
  /** Its gaits. The list is the same object for as long as the node lives. */
  readonly gaits: readonly Clip[];
  /** Its idle, if that is a clip. */
  readonly idle: Clip | undefined;
  /** To be written: one weight for each gait, and then one for any idle. They need not sum to 1. */
  readonly weights: number[];
  /** To be written: the phases that this tick goes between, in steps. A left foot lands at even ones, and a right at odd. */
  readonly phases: { from: number; to: number };
  /** The tick's length in seconds, after the time scale. It is 0 while paused. */
  readonly dt: number;
}

/**
 * Plays the `locomotion` nodes that follow the built-in `speed` and `direction`. While an animator has one, those nodes
 * give no root motion, so input moves the character.
 */
export interface GaitPlayer {
  /** Called on each tick for each such node that runs. False leaves its weights and its phase to the node. */
  play(locomotion: Locomotion): boolean;
}
