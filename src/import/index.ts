export type { CharacterAsset } from './character-asset.js';
export { loadCharacter, type CharacterSource, type LoadCharacterOptions } from './load-character.js';
