import { rigFingerprint } from '../animation/saving/identity.js';
import type { SavedFields } from '../common/saved.js';
import type { Entity } from '../core/components.js';
import type { Context } from '../core/context.js';
import type { CharacterAsset } from '../import/index.js';
import { loadedCharacters } from '../import/loaded-characters.js';
import type { SavedAsset } from './format.js';

export function saveAsset({ swapped }: Context, entity: Entity): SavedAsset | null {
  const { character } = entity;
  return character
    ? { name: character.name, fingerprint: character.fingerprint, swapped: swapped.has(entity) }
    : null;
}

/**
 * How well an asset answers to a saved one, or 0 if it is another. Clips, sizes and file names all change as a game
 * grows, so any one of its name, its fingerprint and its skeleton is enough.
 */
function likeness(asset: CharacterAsset, saved: SavedAsset, animator: SavedFields | null): number {
  const hasFingerprint = asset.fingerprint === saved.fingerprint;
  const hasSkeleton = animator?.rig === rigFingerprint(asset.rig);
  return 4 * Number(asset.name === saved.name) + 2 * Number(hasFingerprint) + Number(hasSkeleton);
}

/** The assets that this simulation shows, and then any others that are loaded, newest first. */
export function assetsFor({ queries }: Context): CharacterAsset[] {
  const shown = queries.characters.entities.map(({ character }) => character);
  return [...new Set([...shown, ...loadedCharacters().reverse()])].filter(({ disposed }) => !disposed);
}

/** The first of `assets` that is most like the saved one. A skeleton alone is too little, since many share one. */
export function findAsset(
  assets: readonly CharacterAsset[],
  saved: SavedAsset,
  animator: SavedFields | null,
): CharacterAsset | undefined {
  const scores = assets.map((asset) => likeness(asset, saved, animator));
  const best = Math.max(...scores);
  return best > 1 ? assets[scores.indexOf(best)] : undefined;
}

/**
 * The asset with which an entity is to take on a saved state, or undefined if there is none. It keeps its own if
 * that will do, unless `prefersOwn` is false or `setCharacter` has been used on either.
 */
export function chooseAsset(
  context: Context,
  entity: Entity,
  saved: SavedAsset,
  animator: SavedFields | null,
  prefersOwn: boolean,
): CharacterAsset | undefined {
  const own = entity.character!;
  const score = likeness(own, saved, animator);
  const isSwapped = saved.swapped || context.swapped.has(entity);
  if (score >= 6 || (prefersOwn && !isSwapped)) return score > 0 ? own : undefined;
  return findAsset([own, ...assetsFor(context)], saved, animator);
}

export function describeMisfit(own: CharacterAsset | undefined, saved: SavedAsset | null): string {
  const say = (known?: { name: string } | null): string => (known ? `the asset ${known.name}` : 'no asset');
  return `had ${say(saved)}, and here has ${say(own)}, which is another character. Load the same file`;
}

export function checkTickRate(saved: number, own: number): void {
  if (saved === own) return;
  throw new Error(
    `The snapshot was taken at a tick rate of ${saved}, and this simulation's is ${own}. Create it with { tickRate: ${saved} }.`,
  );
}
