import type { Clip } from '../clip/clip.js';
import type { ClipWindow } from '../clip/markers.js';
import type { Rig } from '../rig/rig.js';
import type { SavedClip, SavedWindow } from './saved-animator.js';

const fingerprints = /* @__PURE__ */ new WeakMap<Rig, number>();

/** 32-bit FNV-1a of a value's JSON. Snapshots of format 1 hold these, so no other hash will do. */
export function fingerprintOf(value: unknown): number {
  const text = JSON.stringify(value);
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193) >>> 0;
  return hash;
}

export function rigFingerprint(rig: Rig): number {
  if (!fingerprints.has(rig)) fingerprints.set(rig, fingerprintOf([rig.parents, rig.layout.poseFloats]));
  return fingerprints.get(rig)!;
}

export function saveClip({ name, duration, additive }: Clip): SavedClip {
  return { name, duration, additive };
}

/** The index of a saved window, or else of its nearest namesake, or -1. Those in `taken` are passed over. */
export function findWindow(
  windows: readonly ClipWindow[],
  saved: SavedWindow,
  taken: readonly number[] = [],
): number {
  let [found, least] = [-1, Infinity];
  windows.forEach(({ name, start, end }, index) => {
    const gap = Math.abs(start - saved.start) + Math.abs(end - saved.end);
    if (name === saved.name && gap < least && !taken.includes(index)) [found, least] = [index, gap];
  });
  return found;
}
