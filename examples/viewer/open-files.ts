import { loadCharacter, type CharacterAsset, type LoadCharacterOptions } from 'surefoot';
import { loadMannequin } from 'surefoot/mannequin';
import { hasMesh } from './stick-figure.js';

/** What a model may refer to, or what comes with a download. */
const SIDE_FILE = /\.(bin|png|jpe?g|webp|avif|ktx2|tga|bmp|txt|md)$/i;

/** What is on show: a character's file, or none for the mannequin, and what was dropped with it. */
export interface Selection {
  model?: File;
  clips: File[];
  files: File[];
}

/** The largest file with a mesh is the character. If none has one, they are clips for the one on show. */
export async function select(dropped: File[], shown: Selection, signal: AbortSignal): Promise<Selection> {
  const files = [...dropped.filter(({ name }) => SIDE_FILE.test(name)), ...shown.files];
  const models = dropped.filter(({ name }) => !SIDE_FILE.test(name));
  let isHumanoid = true;
  for (const model of models.toSorted((a, b) => b.size - a.size)) {
    const { scene, humanoid } = await loadCharacter(model, { files, signal, onWarning: () => undefined });
    if (hasMesh(scene)) return { model, clips: models.filter((file) => file !== model), files };
    isHumanoid &&= !!humanoid;
  }
  // The mannequin cannot act out an animal's clips, so those show their own bones.
  if (!isHumanoid && !shown.model) return { model: models[0], clips: models.slice(1), files };
  const kept = shown.clips.filter(({ name }) => !models.some((model) => model.name === name));
  return { model: shown.model, clips: [...kept, ...models], files };
}

export function load(
  { model, clips, files }: Selection,
  options: LoadCharacterOptions,
): Promise<CharacterAsset> {
  return model
    ? loadCharacter(model, { clips, files, ...options })
    : loadMannequin({ clips, files, ...options });
}
