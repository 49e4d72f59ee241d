import type { Clip } from '../animation/clip/clip.js';
import { plainest, wordsOf } from '../animation/graph/roles.js';
import type { CharacterAsset } from './character-asset.js';

/**
 * The most plainly named clip whose words match, with the character's own before any that it has borrowed. The
 * pattern is tried on a name's words, in lower case with spaces between them: `swim fwd loop` for `Swim_Fwd_Loop`.
 *
 * @example
 * const dance = findClip(character, /\b(dance|dancing)\b/, (clip) => clip.loops);
 */
export function findClip(
  { clips, guesses }: CharacterAsset,
  words: RegExp,
  accepts: (clip: Clip) => boolean = () => true,
): Clip | undefined {
  const named = [...clips].filter(
    (clip) => !clip.additive && words.test(wordsOf(clip).join(' ')) && accepts(clip),
  );
  const name = plainest(named.filter((clip) => !guesses.clips[clip.name]?.borrowed)) ?? plainest(named);
  return name === undefined ? undefined : clips.get(name);
}
