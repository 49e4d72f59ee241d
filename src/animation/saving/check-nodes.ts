import { unknownName } from '../../common/unknown-name.js';
import type { ClipSet } from '../clip/clip-set.js';
import type { Clip } from '../clip/clip.js';
import { ClipNode } from '../graph/nodes/clip-node.js';
import type { GraphNode } from '../graph/nodes/graph-node.js';
import { MachineNode } from '../graph/nodes/machine-node.js';
import { findWindow } from './identity.js';
import { matchNodes } from './match-nodes.js';
import type { SavedLayers, SavedMachine, SavedNode, SavedPlayback } from './saved-animator.js';

export function refusal(what: string, owner: string, kind: string, name: string, known: string[]): Error {
  return new Error(
    `The saved animation ${what} that is gone. ${unknownName(owner, kind, name, known)} Add it again.`,
  );
}

export const missingClip = ({ rig, names }: ClipSet, name: string): Error =>
  refusal('plays a clip', rig.name, 'clip', name, names);

export function checkWindows({ name, windows }: Clip, { openWindows }: SavedPlayback): void {
  const gone = openWindows.find((window) => findWindow(windows, window) < 0);
  if (!gone) return;
  const known = windows.map((window) => window.name);
  throw refusal('is within a window', `Clip "${name}"`, 'window', gone.name, known);
}

/**
 * Throws if a clip, a window or a machine's state that is in use is gone. Otherwise it returns whether all that
 * shows in the pose has a node to go into. `node` is the counterpart of `saved`, if there is one.
 */
export function checkNode(
  clips: ClipSet,
  node: GraphNode | undefined,
  saved: SavedNode,
  isParentShowing = true,
): boolean {
  const isShowing = isParentShowing && (saved.weight > 0 || saved.previousWeight > 0);
  if (saved.type === 'clip') {
    if (!isShowing) return true;
    if (node instanceof ClipNode) checkWindows(node.playback.clip, saved.data as SavedPlayback);
    else if (!clips.has(saved.name!)) throw missingClip(clips, saved.name!);
    return node !== undefined;
  }
  const children = saved.type === 'machine' ? pairStates(node, saved) : pairChildren(node, saved);
  const fits = children.map(([child, state]) => (state ? checkNode(clips, child, state, isShowing) : !child));
  return (!isShowing || node !== undefined) && fits.every(Boolean);
}

type Pair = [node: GraphNode | undefined, saved: SavedNode | undefined];

export const counterpart = (node: GraphNode | undefined, saved: SavedNode): GraphNode | undefined =>
  node?.accepts(saved) ? node : undefined;

function pairChildren(node: GraphNode | undefined, saved: SavedNode): Pair[] {
  const { nodes } = saved.data as SavedLayers;
  const matches = matchNodes(node?.children ?? [], nodes);
  return nodes.map((child, index) => [node?.children[matches.indexOf(index)], child]);
}

/** Only the current state and those that are fading out are in use. */
function pairStates(node: GraphNode | undefined, saved: SavedNode): Pair[] {
  const { entered, fade } = saved.data as SavedMachine;
  const machine = node instanceof MachineNode ? node : undefined;
  const names = machine?.spec.stateNames ?? [];
  return fade.items.map(({ key }) => {
    if (!names.includes(key)) {
      const owner = machine && saved.name !== null ? `Machine "${saved.name}"` : 'The graph';
      throw refusal('is in a state', owner, 'state', key, [...names]);
    }
    const child = machine!.make(names.indexOf(key));
    const state = entered.find(([name]) => name === key)?.[1];
    return [state ? counterpart(child, state) : child, state];
  });
}
