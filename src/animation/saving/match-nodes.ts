import type { GraphNode } from '../graph/nodes/graph-node.js';
import type { SavedNode } from './saved-animator.js';

/**
 * For each node, the index of its saved state, or -1. Nodes of one type and name pair up in order. Then so do any
 * others of one type, but for clips: a node may have been renamed, while a clip of another name is another clip.
 */
export function matchNodes(nodes: readonly GraphNode[], saved: readonly SavedNode[]): number[] {
  const matches = nodes.map(() => -1);
  for (const byName of [true, false]) {
    nodes.forEach(({ type, label }, index) => {
      if (matches[index] >= 0) return;
      matches[index] = saved.findIndex(
        (other, at) =>
          other.type === type && (byName ? other.name === label : type !== 'clip') && !matches.includes(at),
      );
    });
  }
  return matches;
}
