import type { ClipSet } from '../../animation/clip/clip-set.js';
import type { Clip } from '../../animation/clip/clip.js';
import { kindOfGait, type ClipRoles } from '../../animation/graph/roles.js';
import type { CharacterAsset } from '../character-asset.js';

/** Gaits in one direction whose speeds differ by less than this factor do one job. */
const SAME_PACE = 1.3;

const isList = (role: string): role is 'gaits' | 'crouchGaits' => role === 'gaits' || role === 'crouchGaits';

/** Whether one of `gaits` already goes the way of `gait`, at about its pace once that is scaled by `sizeRatio`. */
export function isGaitCovered(gait: Clip, own: ClipSet, gaits: string[], sizeRatio = 1): boolean {
  return gaits.some((name) => {
    const [mine, theirs] = [kindOfGait(own.get(name)), kindOfGait(gait)];
    const ratio = own.get(name).motion.speed / (gait.motion.speed * sizeRatio);
    const isSamePace =
      (mine.pace >= 0 && mine.pace === theirs.pace) || Math.max(ratio, 1 / ratio) < SAME_PACE;
    return ratio > 0 && mine.octant === theirs.octant && isSamePace;
  });
}

/** The lender's clips that do what none of the character's own does, and the roles with those added. */
export function chooseLoans(
  own: ClipSet,
  roles: ClipRoles,
  lender: CharacterAsset,
  sizeRatio: number,
): { loans: Clip[]; roles: ClipRoles } {
  const names = new Set(own.names.map((name) => name.toLowerCase()));
  const merged = { ...roles, gaits: [...roles.gaits], crouchGaits: [...roles.crouchGaits] };
  const loans = [...lender.clips].filter((clip) => {
    if (clip.additive || names.has(clip.name.toLowerCase())) return false;
    const role = (Object.keys(lender.roles) as (keyof ClipRoles)[]).find((key) =>
      [lender.roles[key]].flat().includes(clip.name),
    );
    if (role === undefined) return true;
    if (isList(role) ? isGaitCovered(clip, own, roles[role], sizeRatio) : roles[role] !== undefined)
      return false;
    if (isList(role)) merged[role].push(clip.name);
    else merged[role] = clip.name;
    return true;
  });
  return { loans, roles: merged };
}
