import type { Clip } from '../clip/clip.js';
import type { Graph } from '../graph/graph.js';
import type { Rig } from '../rig/rig.js';
import type { SavedClip } from './saved-animator.js';

const fingerprints = /* @__PURE__ */ new WeakMap<Rig | Graph, number>();

/** 32-bit FNV-1a of what `outline` gives, worked out once for each owner. */
function fingerprint(owner: Rig | Graph, outline: () => unknown): number {
  let hash = fingerprints.get(owner);
  if (hash !== undefined) return hash;
  const text = JSON.stringify(outline());
  hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193) >>> 0;
  fingerprints.set(owner, hash);
  return hash;
}

export function rigFingerprint(rig: Rig): number {
  return fingerprint(rig, () => [rig.parents, rig.layout.poseFloats]);
}

/** It covers what gives saved state its meaning. Tuning, such as the length of a fade, may differ. */
export function graphFingerprint(graph: Graph): number {
  return fingerprint(graph, () => [
    graph.parameters.names,
    graph.parameters.initial.length,
    graph.parameters.damped.map(({ name }) => name),
    graph.instantiate().outline(),
  ]);
}

export function saveClip({ name, duration, additive, windows }: Clip): SavedClip {
  return { name, duration, additive, windows: windows.length };
}

export function isSavedClip(clip: Clip, { name, duration, additive, windows }: SavedClip): boolean {
  return (
    clip.name === name &&
    clip.duration === duration &&
    clip.additive === additive &&
    clip.windows.length === windows
  );
}
