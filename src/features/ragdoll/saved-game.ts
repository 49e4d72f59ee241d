import { toSaved, type SavedFields } from '../../core/index.js';
import type { GetUpClips } from './get-up-clips.js';
import type { LyingPose } from './lying-pose.js';
import { SETTING_NAMES } from './options.js';
import type { Ragdoll } from './ragdoll.js';

/** Only what play has changed, and how the body lies if it is down. One that is getting up is saved as standing. */
export function saveForGame(ragdoll: Ragdoll): SavedFields | undefined {
  if (ragdoll.isRemoved) return undefined;
  const { settings, usual, limbs, chains, getUpClips } = ragdoll;
  // JSON has no Infinity.
  const changed = SETTING_NAMES.filter((name) => settings[name] !== usual.settings[name]).map((name) => [
    name,
    settings[name] === Infinity ? null : settings[name],
  ]);
  const weakened = limbs.filter(({ name, strength }) => strength !== (usual.strengths[name] ?? 1));
  return toSaved({
    chains,
    getUpClips: JSON.stringify(getUpClips) === JSON.stringify(usual.getUpClips) ? undefined : getUpClips,
    settings: changed.length > 0 ? (Object.fromEntries(changed) as object) : undefined,
    strengths:
      weakened.length > 0
        ? Object.fromEntries(weakened.map((limb) => [limb.name, limb.strength]))
        : undefined,
    lying: ragdoll.readLyingPose(),
  }) as SavedFields;
}

export function loadFromGame(ragdoll: Ragdoll, saved: SavedFields): void {
  const { usual } = ragdoll;
  const changed = Object.entries(saved.settings ?? {}).map(([name, value]) => [
    name,
    (value as unknown) ?? Infinity,
  ]);
  Object.assign(ragdoll.settings, usual.settings, Object.fromEntries(changed));
  ragdoll.getUpClips = (saved.getUpClips as GetUpClips | undefined) ?? usual.getUpClips;
  ragdoll.resumeFrom(saved.lying as LyingPose | undefined);
  const strengths = { ...usual.strengths, ...(saved.strengths as Record<string, number> | undefined) };
  for (const limb of ragdoll.limbs) limb.strength = strengths[limb.name] ?? 1;
}
