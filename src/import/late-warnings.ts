import type { CharacterAsset } from './character-asset.js';

const warners = /* @__PURE__ */ new WeakMap<CharacterAsset, (message: string) => void>();

/** Sends what is found wrong with an asset after its load to the `onWarning` of that load. */
export function routeWarnings(asset: CharacterAsset, onWarning: (message: string) => void): void {
  warners.set(asset, onWarning);
}

export function warnOf(asset: CharacterAsset, message: string): void {
  (warners.get(asset) ?? console.warn)(message);
}
