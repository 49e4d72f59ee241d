import type { Material, Mesh, Object3D, Texture } from 'three';
import type { CharacterAsset } from './character-asset.js';
import { fingerprintOf } from './fingerprint.js';
import { nodesOf } from './read/copy-model.js';

type Parts = Omit<CharacterAsset, 'fingerprint' | 'disposed' | 'dispose'>;

/** Oldest first. Weak, so that an asset which nobody holds is collected without a call to `dispose`. */
const loaded = /* @__PURE__ */ new Set<WeakRef<CharacterAsset>>();

function texturesOf(material: Material): Texture[] {
  const { uniforms = {} } = material as { uniforms?: Record<string, { value: unknown }> };
  const values = [
    ...(Object.values(material) as unknown[]),
    ...Object.values(uniforms).map(({ value }) => value),
  ];
  return values.filter((value): value is Texture => (value as Texture | null)?.isTexture === true);
}

/** What a renderer keeps a copy of until it is told to let go. */
function resourcesOf(scene: Object3D): Set<{ dispose(): void }> {
  const drawn = (nodesOf(scene) as Mesh[]).filter(({ geometry }) => geometry);
  const materials = drawn.flatMap(({ material }) => material);
  return new Set([...drawn.map(({ geometry }) => geometry), ...materials, ...materials.flatMap(texturesOf)]);
}

/** Gives an asset its life cycle, and lets snapshots find it. */
export function createAsset(parts: Parts): CharacterAsset {
  // The geometry and materials of a scene that was already loaded are still the user's.
  const resources = parts.guesses.format ? resourcesOf(parts.scene) : [];
  let known = { version: -1, fingerprint: '' };
  const asset: CharacterAsset = {
    ...parts,
    get fingerprint() {
      const { version } = parts.clips;
      if (known.version !== version) known = { version, fingerprint: fingerprintOf(parts) };
      return known.fingerprint;
    },
    get disposed() {
      return !loaded.has(reference);
    },
    dispose() {
      loaded.delete(reference);
      for (const resource of resources) resource.dispose();
    },
  };
  const reference = new WeakRef(asset);
  for (const other of loaded) if (!other.deref()) loaded.delete(other);
  loaded.add(reference);
  return asset;
}

/** Every asset that is loaded and not disposed of, oldest first. */
export function loadedCharacters(): CharacterAsset[] {
  return [...loaded].flatMap((asset) => asset.deref() ?? []);
}
