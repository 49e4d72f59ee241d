import type { GraphNode } from '../animation/graph/nodes/graph-node.js';
import { MachineNode } from '../animation/graph/nodes/machine-node.js';
import { Action } from '../animation/playback/action.js';
import type { Animator } from '../animation/playback/animator.js';
import type { Playback } from '../animation/playback/playback.js';

const machines = /* @__PURE__ */ new WeakMap<GraphNode, readonly MachineNode[]>();

/** Outer ones first, and in the same order for every copy of a graph. */
export function machinesOf({ mixer: { root } }: Animator): readonly MachineNode[] {
  if (!root) return [];
  if (!machines.has(root))
    machines.set(
      root,
      root.list().filter((node) => node instanceof MachineNode),
    );
  return machines.get(root)!;
}

/** The loop of the graph that does most to move a character, if root motion moves it. */
export function leadingGait(animator: Animator): Playback | undefined {
  let leader: Playback | undefined;
  animator.forEachPlaying((playback) => {
    const { clip, passes, rootShare, role, hasGaitPlayer } = playback;
    const isGait = passes === Infinity && clip.motion.speed > 0 && role === 'drives' && !hasGaitPlayer;
    if (isGait && !(playback instanceof Action) && rootShare > (leader?.rootShare ?? 0.2)) leader = playback;
  });
  return leader;
}
