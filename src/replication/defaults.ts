import { SAVED_SETTINGS } from '../character/settings.js';
import { isSameSaved, saveFields, type SavedFields } from '../common/saved.js';
import { resolveSettings } from '../core/spawn.js';
import type { CharacterAsset } from '../import/index.js';

/** What `saveRenderOptions` gives for a plain spawn. */
export const PLAIN_LOOK: SavedFields = {
  modelOffset: { position: [0, 0, 0], quaternion: [0, 0, 0, 1], scale: [1, 1, 1] },
  instanced: false,
  fullDetail: false,
  tint: null,
};

const CAPSULE = {};
const settings = /* @__PURE__ */ new WeakMap<object, SavedFields>();

/** The settings of a plain spawn, which each side works out from its own copy of the asset. */
export function plainSettings(character: CharacterAsset | undefined): SavedFields {
  // New roles may bring a new top speed.
  const key = character?.roles ?? CAPSULE;
  if (!settings.has(key)) settings.set(key, saveFields(resolveSettings({ character }), SAVED_SETTINGS));
  return settings.get(key)!;
}

/** Undefined if all are as usual. */
export function unusual(fields: SavedFields, usual: SavedFields): SavedFields | undefined {
  let found: Record<string, SavedFields[string]> | undefined;
  for (const name in fields) if (!isSameSaved(fields[name], usual[name])) (found ??= {})[name] = fields[name];
  return found;
}
