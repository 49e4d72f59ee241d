import { Vector3 } from 'three';
import { forEachRun } from '../data/kinds.js';
import { RATE } from '../data/take.js';
import { JOG, speedsOf, type Contacts } from './contacts.js';
import { around, quantile, smooth } from './series.js';
import type { Body, Sample } from './trace.js';

// In metres and m/s, for a body of the usual size.
/** A floor that is this far from the take's usual one has been climbed to. */
const CLIMB = 0.15;
/** A body that is slower than a jog has no call to kick a foot this high, or to fling a hand this fast. */
const [HIGH_FOOT, FAST_HAND] = [0.35, 1.9];
/** Nor has one that is no brisker than the second to raise a hand this far above where it usually is. */
const [RAISED_HAND, BRISK] = [0.3, 1.9];
/** Nor one that stands about, under the first, to take a hand this much farther from its hip, or to lean this many radians more. */
const [STANDING, REACHING, BOWING] = [0.35, 0.25, 0.35];
/** Nor does it hold an arm out, as in a T-pose, by over this many radians. */
const HELD_OUT = 1;
/** What is left of a take beside another move goes this far, or turns by this many radians, unless it lasts this many seconds. */
const [LEAST_TRAVEL, LEAST_TURN, LONG_STAND] = [0.5, 0.7, 4];
/** The arm of such a body, from the shoulder to the wrist. A cartoon's hands are not in proportion to its legs. */
const USUAL_ARM = 0.54;
/** A pelvis under this share of its standing height is crouching, and one over the second is in a jump. */
const [CROUCHED, LEAPING] = [0.7, 1.12];
/** The most that a trunk leans, in radians. */
const MOST_LEAN = 0.82;
/** In frames: the longest flight of a sprint and of anything slower than a jog, and how long a hop is in the air with its feet together. */
const [LONGEST_FLIGHT, LONGEST_SKIP] = [24, 6];
/** In frames: what leads into and out of another move goes with it, and a shorter rest is of no use. */
const [MARGIN, SHORTEST] = [24, 48];
/** A name that says what a take's motion may not. */
const OTHER_ACTIVITY =
  /\b(attack|punch|kick|slash|throw|hit|block|dodge|melee|ranged|aim|shoot|reload|pistol|sword|spell|spellcast|death|die|dance|dancing|swim|swimming|sit|sitting|roll|push|wave|talk|flinch|carry|handshake|salute|taunt|cheer|clap|use item|get up)(ing)?\d*\b/;
const GAIT = /walk|jog|run|sprint|strafe|turn/;

const UP = /* @__PURE__ */ new Vector3(0, 1, 0);
const vector = /* @__PURE__ */ new Vector3();

export function isNamedOtherwise(name: string): boolean {
  const words = name.replace(/([a-z])([A-Z])|[^a-zA-Z\d]+/g, '$1 $2').toLowerCase();
  return OTHER_ACTIVITY.test(words) && !GAIT.test(words);
}

/** A cartoon's run bounds higher than any person's, and only its name tells it from a leap. */
export const isNamedGait = (name: string): boolean =>
  GAIT.test(name.toLowerCase()) && !/jump|leap|hop/i.test(name);

/** At each frame, whether a hand does what no walker's does. `pace` is for a body of the usual size. */
function findGestures(
  { armLength }: Body,
  samples: readonly Sample[],
  pace: number[],
  side: number,
): boolean[] {
  const scale = USUAL_ARM / armLength;
  const path = samples.map(({ hands, pelvis }) => hands[side].clone().sub(pelvis).multiplyScalar(scale));
  const reaches = samples.map(({ hands, hips }) => scale * hands[side].distanceTo(hips[side]));
  const heights = path.map(({ y }) => y);
  const [usualHeight, usualReach] = [quantile(heights, 0.5), quantile(reaches, 0.1)];
  return samples.map(({ hands, shoulders }, frame) => {
    const briskest = Math.max(...around(pace, frame, RATE));
    const isHeldOut = vector.subVectors(shoulders[side], hands[side]).angleTo(UP) > HELD_OUT;
    if (briskest < STANDING && (isHeldOut || reaches[frame] > usualReach + REACHING)) return true;
    if (briskest < BRISK && heights[frame] > usualHeight + RAISED_HAND) return true;
    const speed = (path[frame].distanceTo(path[Math.max(frame - 3, 0)]) * RATE) / 3;
    const isOverhead = scale * (hands[side].y - shoulders[side].y) > RAISED_HAND / 2;
    return pace[frame] < JOG && (isOverhead || speed > FAST_HAND + 3 * pace[frame]);
  });
}

/** For each frame that is no locomotion, what it is instead. */
function findFaults(
  body: Body,
  samples: readonly Sample[],
  { down, floor, lifts }: Contacts,
): (string | undefined)[] {
  const { size } = body.skeleton;
  const usualFloor = quantile(floor, 0.1);
  const pace = smooth(speedsOf(samples.map(({ pelvis }) => pelvis)), RATE / 4).map((speed) => speed / size);
  const gestures = [0, 1].map((side) => findGestures(body, samples, pace, side));
  const leans = samples.map(({ head, pelvis }) => vector.subVectors(head, pelvis).angleTo(UP));
  const usualLean = quantile(leans, 0.1);
  const faults = samples.map(({ pelvis }, frame): string | undefined => {
    const height = (pelvis.y - floor[frame]) / body.pelvisHeight;
    const lift = Math.max(lifts[0][frame], lifts[1][frame]) / size;
    if (Math.abs(floor[frame] - usualFloor) > CLIMB * size) return 'climbing';
    if (height < CROUCHED) return 'crouching';
    const bows = leans[frame] > usualLean + BOWING && Math.max(...around(pace, frame, RATE)) < STANDING;
    if (bows || leans[frame] > MOST_LEAN) return 'bending';
    if (height > LEAPING + 0.02 * pace[frame]) return 'jumping';
    if (pace[frame] < JOG && lift > HIGH_FOOT + 0.3 * pace[frame]) return 'kicking';
    return gestures[0][frame] || gestures[1][frame] ? 'gesturing' : undefined;
  });
  const isFlying = (frame: number): boolean => !down[0][frame] && !down[1][frame];
  forEachRun(0, samples.length, isFlying, (start, end) => {
    const stands = (from: number): boolean =>
      down.every((foot) => foot.slice(Math.max(from, 0), from + 4).includes(true));
    const isHop = end - start > LONGEST_SKIP && (stands(start - 4) || stands(end));
    const isSlow = Math.max(...[start, end - 1].map((frame) => pace[frame])) < JOG;
    if (isHop || end - start > (isSlow ? LONGEST_SKIP : LONGEST_FLIGHT))
      for (let frame = start; frame < end; frame++) faults[frame] ??= 'jumping';
  });
  return faults;
}

/** Whether what is left of a take beside another move is more than the wait for it, or its run-up. */
function isWorthKeeping({ skeleton }: Body, samples: readonly Sample[]): boolean {
  const across = ({ hips }: Sample): Vector3 => hips[0].clone().sub(hips[1]).setY(0);
  const [first] = samples;
  const moves = (sample: Sample): boolean =>
    sample.pelvis.distanceTo(first.pelvis) > LEAST_TRAVEL * skeleton.size ||
    across(sample).angleTo(across(first)) > LEAST_TURN;
  return samples.length >= SHORTEST && (samples.length > LONG_STAND * RATE || samples.some(moves));
}

/** The stretches of a take that are locomotion, each as its first frame and the one after its last, and what the rest mostly is. */
export function findLocomotion(
  body: Body,
  samples: readonly Sample[],
  contacts: Contacts,
): { kept: [number, number][]; reason: string | undefined } {
  const faults = findFaults(body, samples, contacts);
  const isKept = samples.map(() => true);
  const counts = new Map<string, number>();
  faults.forEach((fault, frame) => {
    if (!fault) return;
    counts.set(fault, (counts.get(fault) ?? 0) + 1);
    isKept.fill(false, Math.max(frame - MARGIN, 0), frame + MARGIN + 1);
  });
  const kept: [number, number][] = [];
  forEachRun(
    0,
    samples.length,
    (frame) => isKept[frame],
    (start, end) => {
      if (end - start === samples.length || isWorthKeeping(body, samples.slice(start, end)))
        kept.push([start, end]);
    },
  );
  return { kept, reason: [...counts].sort((a, b) => b[1] - a[1]).at(0)?.[0] };
}
