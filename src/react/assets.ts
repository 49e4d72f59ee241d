import { use } from 'react';
import {
  loadCharacter,
  type CharacterAsset,
  type CharacterSource,
  type LoadCharacterOptions,
} from '../index.js';
import { keyOf } from './key.js';

/** Whatever `loadCharacter` takes, such as a URL or the result of drei's `useGLTF`; or an asset, or a promise of one. */
export type AssetSource = CharacterSource | CharacterAsset | Promise<CharacterAsset>;

const loads = /* @__PURE__ */ new Map<string, Promise<CharacterAsset>>();

const isAsset = (source: unknown): source is CharacterAsset => 'fingerprint' in Object(source);

/** Callbacks and a signal say nothing of the asset, and are new on each render. */
function loadKeyOf(source: CharacterSource, options: LoadCharacterOptions = {}): string {
  return keyOf([source, { ...options, onProgress: undefined, onWarning: undefined, signal: undefined }]);
}

/**
 * Starts to load a character, unless that source is loading or loaded with equal options. Every component that asks
 * for the same gets this asset.
 */
export function preloadCharacter(
  source: CharacterSource,
  options?: LoadCharacterOptions,
): Promise<CharacterAsset> {
  const key = loadKeyOf(source, options);
  let load = loads.get(key);
  if (!load) {
    loads.set(key, (load = loadCharacter(source, options)));
    // Whoever renders it gets the error.
    load.catch(() => {});
  }
  return load;
}

/** Drops an asset, or a failure, from the cache, so that the next use loads it again. It is not disposed of. */
export function forgetCharacter(source: CharacterSource, options?: LoadCharacterOptions): void {
  loads.delete(loadKeyOf(source, options));
}

/** Suspends until a character is loaded, and returns the shared asset. A failure goes to the nearest error boundary. */
export function useCharacterAsset(source: AssetSource, options?: LoadCharacterOptions): CharacterAsset {
  if (!(source instanceof Promise) && !isAsset(source)) return use(preloadCharacter(source, options));
  if (options)
    throw new TypeError(
      'Options for loading came with an asset that has its own. Give them where it is loaded.',
    );
  return source instanceof Promise ? use(source) : source;
}
