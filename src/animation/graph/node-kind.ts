import type { Clip } from '../clip/clip.js';
import type { Rig } from '../rig/rig.js';
import type { Blueprint, NodeSpec } from './nodes/graph-node.js';

/**
 * The members of each custom type of node, by its `type`. Add yours, and graph definitions accept it.
 *
 * @example
 * declare module 'surefoot' {
 *   interface CustomNodes {
 *     cycle: { clips: string[]; seconds: number };
 *   }
 * }
 */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- Users add the members.
export interface CustomNodes {}

/** One clip of a custom node, on one character. It loops, and what is set here lasts until it is set again. */
export interface NodeClip {
  /** What it plays. */
  readonly clip: Clip;
  /** Relative to the node's other clips. At 0 its clock stops. At first 1 for the first clip, and 0 for the others. */
  weight: number;
  /** In seconds of the clip. Setting it is a jump, which emits no root motion and no events. */
  time: number;
  /** A multiple of the clip's own pace, at which it moves on after each `update`. At first 1. */
  speed: number;
}

/** One character's copy of a custom node, as `NodeKind.update` gets it. */
export interface NodeUpdate<Options, State> {
  /** The node's members in the graph's definition. All characters share them, so do not change them. */
  readonly options: Readonly<Options>;
  /** Its memory, to change in place. Snapshots save it, so keep to plain data. */
  readonly state: State;
  /** In the order that `NodeKind.clips` gave. */
  readonly clips: readonly NodeClip[];
  /** The tick's length in seconds, after the time scale. It is 0 while paused, and for a graph's first pose. */
  readonly dt: number;
  /** The value of one of the graph's parameters. A bool or a trigger is 0 or 1. */
  parameter(name: string): number;
}

/**
 * A kind of graph node of your own. On each tick it gives its clips weights and times, and the animator blends their
 * poses, root motion and events.
 *
 * @example
 * import type { NodeKind } from 'surefoot';
 *
 * const cycle: NodeKind<{ clips: string[]; seconds: number }, { time: number }> = {
 *   clips: (options) => options.clips,
 *   state: () => ({ time: 0 }),
 *   update({ options, state, clips, dt }) {
 *     state.time += dt;
 *     const current = Math.floor(state.time / options.seconds) % clips.length;
 *     clips.forEach((clip, index) => (clip.weight = index === current ? 1 : 0));
 *   },
 * };
 * createGraph(character, { root: { type: 'cycle', clips: ['Idle', 'Wave'], seconds: 3 } }, { nodes: { cycle } });
 */
export interface NodeKind<Options = unknown, State = unknown> {
  /** The names of the clips that a node may play. Called when a graph is built: throw to refuse its options. */
  clips(options: Options): readonly string[];
  /** The state that a node starts with, and goes back to when a machine enters it. An object of plain data. */
  state?(options: Options): State;
  /** Called once on each tick in which the node runs. If it throws, the clips keep their weights and play on. */
  update(node: NodeUpdate<Options, State>): void;
  /** @internal Makes another class of node, which is then in a bundle only if it is used. */
  compile?(options: Options & { type: string }, spec: NodeSpec, rig: Rig): Blueprint;
}

/** Kinds of node, by the `type` that definitions give. */
export type NodeKinds = Readonly<Record<string, NodeKind>> | ReadonlyMap<string, NodeKind>;
