import type { Character, Humanoid } from '../../core/index.js';

/** `remedy` says how to name the joints of a rig that is no humanoid. */
export function humanoidOf({ character }: Character, remedy: string): Readonly<Humanoid> {
  if (character.humanoid) return character.humanoid;
  throw new Error(`${character.name} is no humanoid. ${remedy}`);
}
