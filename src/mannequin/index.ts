/**
 * The built-in character.
 *
 * @module surefoot/mannequin
 */

import mannequinUrl from '../../assets/mannequin.glb?inline';
import { loadCharacter, type CharacterAsset, type LoadCharacterOptions } from '../index.js';

/**
 * Loads the built-in character: 1.8 m tall, with gaits in eight directions, turns, crouches and actions.
 * Its file is part of this module, so it needs no download and no bundler set-up.
 *
 * @example
 * const hero = sim.spawn({ character: await loadMannequin() });
 */
export function loadMannequin(options: LoadCharacterOptions = {}): Promise<CharacterAsset> {
  return loadCharacter(mannequinUrl, { name: 'The mannequin', ...options });
}
