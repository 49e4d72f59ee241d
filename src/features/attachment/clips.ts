import {
  Action,
  findClip,
  type Animator,
  type CharacterAsset,
  type Clip,
  type Playback,
  type PlayOptions,
} from '../../core/index.js';

/** The seconds in which a lasting pose fades in and out. */
export const POSE_FADE = 0.25;

/** Words for getting into or out of a pose, for another pose, or for doing something else in it. */
const NOT_A_POSE =
  'enter|exit|start|end|to|down|up|on|off|stand|floor|ground|attack|death|hit|walk|walking|run|running';

const saying = (words: string): RegExp => new RegExp(`^(?!.*\\b(${NOT_A_POSE})\\b).*\\b(${words})\\b`);

/** For each use: the words that mark its clip, best first. */
const NAMES = {
  sit: ['sit|sitting|seated', 'drive|driving'],
  ride: ['ride|riding|rider|horseback|mounted|astride', 'sit|sitting|seated'],
  carry: ['carry|carrying'],
  throw: ['throw|throwing|toss'],
};

const found = /* @__PURE__ */ new WeakMap<
  CharacterAsset,
  { size: number; clips: Map<string, Clip | undefined> }
>();

function search(character: CharacterAsset, use: keyof typeof NAMES): Clip | undefined {
  return NAMES[use].flatMap((words) => findClip(character, saying(words)) ?? []).at(0);
}

/** The clip called `wanted`, or none for false. With no such clip, it goes by names: its own before a borrowed one. */
export function chooseClip(
  character: CharacterAsset,
  use: keyof typeof NAMES,
  wanted: string | false | null,
): Clip | undefined {
  if (wanted === false) return undefined;
  if (wanted !== null && character.clips.has(wanted)) return character.clips.get(wanted);
  let known = found.get(character);
  if (known?.size !== character.clips.size)
    found.set(character, (known = { size: character.clips.size, clips: new Map() }));
  if (!known.clips.has(use)) known.clips.set(use, search(character, use));
  return known.clips.get(use);
}

/** Checks an option that names a clip or is false, and gives it as it is saved. */
export function checkClipOption(
  character: CharacterAsset | undefined,
  clip: string | false | undefined,
): string | false | null {
  if (clip === undefined || clip === false) return clip ?? null;
  if (character) return character.clips.get(clip).name;
  throw new TypeError('The option "clip" was given for an entity with no model. Spawn it with a character.');
}

const wanted = { layer: 0, action: undefined as Action | undefined };

function note(playback: Playback): void {
  if (playback instanceof Action && playback.layer === wanted.layer && !playback.outcome)
    wanted.action = playback;
}

/** The action that plays in a layer, and has not ended. */
export function actionIn(animator: Animator, layer: number): Action | undefined {
  wanted.layer = layer;
  animator.forEachPlaying(note);
  const { action } = wanted;
  wanted.action = undefined;
  return action;
}

/** Has a clip loop in a layer, even after `animator.stop()`. With no clip, it fades out what is there. */
export function holdPose(
  animator: Animator,
  clip: Clip | undefined,
  options: PlayOptions & { layer: number },
): void {
  const current = actionIn(animator, options.layer);
  if (!clip) current?.stop(POSE_FADE);
  else if (current?.clip.name !== clip.name)
    animator.play(clip, { fade: POSE_FADE, loop: true, rootMotion: false, ...options });
}
