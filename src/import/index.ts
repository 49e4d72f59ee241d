export type { Axis } from './body/axes.js';
export type { Humanoid, HumanoidBone } from './body/humanoid.js';
export type { CharacterAsset, CharacterGuesses, ClipOrigin } from './character-asset.js';
export { findClip } from './find-clip.js';
export { loadCharacter } from './load-character.js';
export type {
  AddClipsOptions,
  CharacterFile,
  CharacterSource,
  ClipSources,
  LoadCharacterOptions,
} from './options.js';
export { readClips, readFile } from './read-clips.js';
export type { FileSource } from './read/read-source.js';
export type { FileFormat, LoadedModel } from './read/model.js';
export type { Vrm, VrmMeta } from './vrm.js';
