import type { Clip } from '../../animation/clip/clip.js';
import type { CharacterAsset } from '../character-asset.js';
import type { Job } from '../read/read-model.js';

/** Warns of the face tracks of a VRMA that the character cannot show. */
export async function checkFaces(
  character: Pick<CharacterAsset, 'name' | 'vrm' | 'scene'>,
  clips: readonly Clip[],
  job: Job,
): Promise<void> {
  if (clips.some(({ face }) => face))
    (await import('../formats/vrma.js')).warnOfLostFaces(character, clips, job);
}
