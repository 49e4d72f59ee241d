import type { CharacterAsset, Clip } from '../../../core/index.js';

export type Manoeuvre = 'start' | 'stop' | 'pivot';

/** A clip that starts, stops or turns back, and the part of it that does. */
export interface TransitionClip {
  readonly clip: Clip;
  readonly kind: Manoeuvre;
  /** The speed that it starts up to or comes in at, in m/s. */
  readonly speed: number;
  /** In seconds of the clip. */
  readonly from: number;
  readonly to: number;
  /** The foot that comes down first: 0 for the left, and 1 for the right. */
  readonly lead: number;
}

const SAMPLES = 60;
/** The change of speed lies between these shares of the clip's highest. */
const [STILL, UNDER_WAY] = [0.05, 0.9];
/** In heights a second. A slower clip goes nowhere. */
const SLOWEST = 0.25;
/** In radians. A start or a stop turns less than the first, and a pivot more than the second. */
const [STRAIGHT, ABOUT_TURN] = [0.5, 2.3];
/** In seconds. A longer clip is a whole take. */
const LONGEST = 4;
const NAMES: Record<Manoeuvre, RegExp> = {
  pivot: /pivot|180|turn|revers/,
  start: /start|begin|(idle|stand\w*) to (walk|jog|run|sprint)/,
  stop: /stop|\bend\b|brake|(walk|jog|run|sprint)\w* to (idle|stand)/,
};
const OTHER_ACTIVITY = /jump|crouch|sneak|swim|crawl|climb|slide|roll|dodge|dash|attack|fall|fly|back|strafe/;

/** The name says what a clip is meant for, and its root motion must bear that out. */
function recognise(clip: Clip): TransitionClip | undefined {
  const { motion, duration, rig, footfalls } = clip;
  const words = clip.name.replace(/([a-z])([A-Z])|[^a-zA-Z\d]+/g, '$1 $2').toLowerCase();
  if (clip.additive || duration === 0 || duration > LONGEST || OTHER_ACTIVITY.test(words)) return undefined;
  const named = (Object.keys(NAMES) as Manoeuvre[]).filter((kind) => NAMES[kind].test(words));
  if (named.length === 0) return undefined;

  const span = duration / SAMPLES;
  const speeds = Array.from({ length: SAMPLES }, (_, sample) => {
    const { x, z } = motion.between(sample * span, (sample + 1 - 1e-6) * span).translation;
    return Math.hypot(x, z) / span;
  });
  const speed = Math.max(...speeds);
  if (speed < SLOWEST * rig.height) return undefined;
  const [first, last] = [speeds[0] / speed, speeds[SAMPLES - 1] / speed];
  const turn = Math.abs(motion.total.yaw);
  const isFast = (own: number): boolean => own > UNDER_WAY * speed;
  const isMoving = (own: number): boolean => own > STILL * speed;
  const found = (kind: Manoeuvre, start: number, end: number): TransitionClip => {
    const lead = footfalls.find(({ time }) => time > start * span)?.foot === 'left' ? 0 : 1;
    return { clip, kind, speed, from: start * span, to: end * span, lead };
  };
  if (named.includes('pivot') && turn > ABOUT_TURN && Math.min(first, last) > 0.4)
    return found('pivot', 0, SAMPLES);
  if (turn > STRAIGHT || motion.total.translation.z <= 0) return undefined;
  if (named.includes('start') && first < 0.3 && last > 0.6)
    return found('start', speeds.findIndex(isMoving), speeds.findIndex(isFast) + 1);
  if (named.includes('stop') && first > 0.6 && last < 0.3)
    return found('stop', speeds.findLastIndex(isFast), speeds.findLastIndex(isMoving) + 1);
  return undefined;
}

const known = /* @__PURE__ */ new WeakMap<Clip, TransitionClip | undefined>();

function transitionOf(clip: Clip): TransitionClip | undefined {
  if (!known.has(clip)) known.set(clip, recognise(clip));
  return known.get(clip);
}

/** A clip suits a speed that is within this factor of its own. */
const SPEED_RANGE = 1.8;

/** The clip that best suits a manoeuvre at a speed, if any does. `turn` tells a pivot's side by its sign. */
export function findTransition(
  { clips }: CharacterAsset,
  kind: Manoeuvre,
  speed: number,
  turn: number,
): TransitionClip | undefined {
  let best: TransitionClip | undefined;
  let least = Math.log(SPEED_RANGE);
  for (const clip of clips) {
    const found = transitionOf(clip);
    if (found?.kind !== kind || (kind === 'pivot' && clip.motion.total.yaw * turn < 0)) continue;
    const miss = Math.abs(Math.log(speed / found.speed));
    if (miss < least) [best, least] = [found, miss];
  }
  return best;
}

/** What was found of a clip that `findTransition` gave. */
export const knownTransition = transitionOf;

/** Every start, stop and pivot clip that a character has. */
export const findTransitions = ({ clips }: CharacterAsset): TransitionClip[] =>
  [...clips].flatMap((clip) => transitionOf(clip) ?? []);
