import {
  Action,
  checkCharacter,
  checkClipTime,
  checkFlag,
  checkNumber,
  checkOptionNames,
  checkVector,
  unknownName,
  type AnySimulation,
  type Clip,
  type ClipLike,
  type Subject,
} from '../../core/index.js';
import { MotionBend } from './bend-motion.js';
import { warping } from './plugin.js';
import { TargetWarp, type WarpOptions } from './target-warp.js';
import { checkTarget, type WarpTarget } from './target.js';

const OPTION_NAMES = ['window', 'facing', 'distance', 'maxDistance', 'height', 'weight'];
/** The gap left between two capsules, in metres. */
const ELBOW_ROOM = 0.1;

function findWindow(clip: Clip, wanted: WarpOptions['window']): MotionBend {
  const named = (name: string): { start: number; end: number } | undefined =>
    clip.windows.find((known) => known.name === name);
  const window =
    typeof wanted === 'string'
      ? named(wanted)
      : (wanted ?? named('warp') ?? { start: 0, end: clip.duration });
  if (!window)
    throw new Error(
      unknownName(
        `Clip "${clip.name}"`,
        'window',
        wanted,
        clip.windows.map(({ name }) => name),
      ),
    );
  const start = checkClipTime("The start of the warp's window", window.start, clip.duration);
  const end = checkClipTime("The end of the warp's window", window.end, clip.duration, start);
  if (end === start)
    throw new RangeError(`The warp's window in "${clip.name}" has no length. End it after its start.`);
  return new MotionBend(clip, start, end);
}

/**
 * Plays a clip, and bends its root motion so that the character is at `target` when the window ends. To play it with
 * options of your own, give the action in place of the clip.
 *
 * @example
 * warp(sim, hero, 'Roll', target, { facing: { x: 1, y: 0, z: 0 } });
 * warp(sim, hero, 'Attack1', enemy, { window: { start: 0, end: 0.3 }, distance: 0.9, maxDistance: 3 });
 */
export function warp(
  sim: AnySimulation,
  entity: Subject,
  clip: ClipLike | Action,
  target: WarpTarget,
  options: WarpOptions = {},
): TargetWarp {
  const character = checkCharacter('warp', sim, entity);
  const { animator, controller } = character;
  checkOptionNames('warp()', options, OPTION_NAMES);
  checkTarget(target);
  if (clip instanceof Action && (clip.outcome || clip.speed < 0))
    throw new Error(
      `The action "${clip.clip.name}" is over, or plays backward. Warp one that has yet to play forward.`,
    );
  const played = animator.clips.get(clip instanceof Action ? clip.clip : clip);
  const bend = findWindow(played, options.window);
  if (options.facing !== undefined && options.facing !== 'target') checkVector('facing', options.facing);
  if (options.maxDistance !== Infinity) checkNumber('maxDistance', options.maxDistance ?? 0, 0);
  checkNumber('weight', options.weight ?? 1, 0, 1);
  checkFlag('height', options.height);
  const other = (target as Subject).controller;
  const clear = other
    ? other.settings.radius + controller.settings.radius + ELBOW_ROOM * controller.sizeFactor
    : 0;
  const distance = checkNumber('distance', options.distance ?? clear, 0);
  const action = clip instanceof Action ? clip : animator.play(played);
  return new TargetWarp(sim.use(warping), character, action, target, bend, {
    ...options,
    distance,
    height: options.height ?? played.motion.channels.height,
  }).start();
}
