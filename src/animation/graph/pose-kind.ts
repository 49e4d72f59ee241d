import type { RootDelta } from '../motion/root-delta.js';
import type { Animator } from '../playback/animator.js';
import type { Playback } from '../playback/playback.js';
import type { JointTransform } from '../pose/pose-layout.js';
import type { NodeKind } from './node-kind.js';
import { compilePoseNode } from './nodes/pose-node.js';

/** One character's copy of a node that makes its own pose, as a `PoseKind` gets it. */
export interface PoseNodeUpdate<Options> {
  /** The node's members in the graph's definition. All characters share them, so do not change them. */
  readonly options: Readonly<Options>;
  /** The animator that it plays in. */
  readonly animator: Animator;
  /** Stands for the node in `animator.playing`, and tells its share of the pose. Its clip is named after the node's type. */
  readonly playback: Playback;
  /** The tick's length in seconds, after the time scale. It is 0 while paused. */
  readonly dt: number;
  /** Whether the node did not run on the tick before. */
  readonly isWaking: boolean;
  /** To be written: this tick's root motion, which also does all the turning. It starts each tick cleared. */
  readonly motion: RootDelta;
  /** Raises `footstep`, if the node has most of the legs. */
  step(foot: 'left' | 'right'): void;
}

/** The pose that a `PoseKind` writes. It starts at rest. */
export interface NodePose {
  /** How far this instant is from the tick before last (0) to the last (1). */
  readonly alpha: number;
  /** Sets a joint's transform in its parent's frame, by the joint's index. The values are not checked. */
  setLocal(joint: number, transform: JointTransform): void;
}

/** A kind of graph node that plays no clip, but works out its pose. Keep what it remembers in a saved component. */
export interface PoseKind<Options = unknown> {
  /** Called once on each tick in which the node runs. */
  update(node: PoseNodeUpdate<Options>): void;
  /** Called for each pose that is asked of the node. It must change nothing that a tick reads. */
  pose(node: PoseNodeUpdate<Options>, pose: NodePose): void;
}

/**
 * Makes a kind of node, for `app.node` or `createGraph`, from a source of poses. Blends, layers and actions treat it as a clip.
 *
 * @example
 * const lifted = createJointTransform();
 * lifted.position.y = 2;
 * const hover = poseNode({
 *   update: ({ motion, dt }) => motion.translation.set(0, 0, dt),
 *   pose: ({ animator }, pose) => pose.setLocal(animator.clips.rig.hips, lifted),
 * });
 */
export function poseNode<Options>(kind: PoseKind<Options>): NodeKind<Options> {
  return {
    clips: () => [],
    update() {},
    compile: (options, spec, rig) => compilePoseNode(kind, options, spec, rig),
  };
}
