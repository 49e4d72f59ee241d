import type { Object3D } from 'three';
import { loadCharacter, type CharacterAsset } from 'surefoot';
import type { Model } from './built-in.js';

/** In seconds. A shorter clip is a pose, such as the one in a Mixamo character's own file. */
const SHORTEST_CLIP = 0.1;

/** A file that the user opened, and what it holds. */
export interface OpenedFile extends Model {
  readonly file: File;
  readonly hasMesh: boolean;
  readonly hasBody: boolean;
  readonly clipCount: number;
  /** Whether it is a download of one clip from Mixamo, which has a skin unless that was switched off. */
  readonly isMixamoClip: boolean;
}

export const hasMesh = (scene: Object3D): boolean => !!scene.getObjectByProperty('isMesh', true);

/** False for a level or a prop. */
const hasBody = ({ humanoid, scene, clips, rig }: CharacterAsset): boolean =>
  !!humanoid ||
  !!scene.getObjectByProperty('isSkinnedMesh', true) ||
  (clips.size > 0 && rig.jointNames.length > 1);

/** Says why a file will not do for a character that is played, if it will not. */
export function explainUnplayable(character: CharacterAsset): string | undefined {
  const { name, scene } = character;
  if (!hasMesh(scene)) return `${name} has no mesh to draw. To use its clips, tick it under “Clips from”.`;
  if (hasBody(character)) return undefined;
  return `${name} has no skeleton, so it is a level or a prop. Pick a character with “Open files…”.`;
}

/** Reads a file, to learn what it holds. */
export async function survey(file: File, files: File[], signal: AbortSignal): Promise<OpenedFile> {
  const character = await loadCharacter(file, { files, signal, onWarning: () => undefined });
  const clips = [...character.clips].filter(({ duration }) => duration >= SHORTEST_CLIP);
  const hasSkin = hasMesh(character.scene);
  const opened: OpenedFile = {
    file,
    name: file.name,
    isHumanoid: !!character.humanoid,
    hasMesh: hasSkin,
    hasBody: hasBody(character),
    clipCount: hasSkin ? clips.length : character.clips.size,
    isMixamoClip: clips.length === 1 && /mixamo/.test(character.guesses.clips[clips[0].name].originalName),
    load: (options) => loadCharacter(file, options),
  };
  character.dispose();
  return opened;
}

/** A file with no clips can only be meant as the character, and one with a single clip is most likely not. */
function rank({ hasBody, clipCount }: OpenedFile): number {
  if (!hasBody) return 0;
  return [3, 1][clipCount] ?? 2;
}

/** Which of the files that came together is the character. None, if they are all clips for the one on show. */
export function guessCharacter(opened: OpenedFile[], shown: Model): OpenedFile | undefined {
  const showsOwn = 'file' in shown;
  const [best] = opened
    .filter(({ hasMesh, isMixamoClip }) => hasMesh && !(isMixamoClip && showsOwn && shown.isHumanoid))
    .sort((a, b) => rank(b) - rank(a) || b.file.size - a.file.size);
  // A built-in character cannot act out an animal's clips, so those show their own bones.
  return best ?? (showsOwn ? undefined : opened.find(({ isHumanoid }) => !isHumanoid));
}
