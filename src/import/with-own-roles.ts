import type { ClipSet } from '../animation/clip/clip-set.js';
import type { ClipRoles } from '../animation/graph/roles.js';

/** The user's roles over the guessed ones. It throws if one names a clip that is not in the set. */
export function withOwnRoles(guessed: ClipRoles, clips: ClipSet, own: Partial<ClipRoles> = {}): ClipRoles {
  const roles = { ...guessed, ...own };
  for (const list of ['gaits', 'crouchGaits'] as const) roles[list] = [roles[list] ?? []].flat();
  for (const name of Object.values(roles).flat()) if (name !== undefined) clips.get(name);
  return roles;
}
