import { Matrix4 } from 'three';
import type { Clip } from '../../../core/index.js';
import { JOINT, RATE, type Motion, type TakeInfo } from '../data/take.js';
import { findContacts, speedsOf, type Contacts } from './contacts.js';
import { findLocomotion, isNamedGait, isNamedOtherwise } from './locomotion.js';
import { deriveRoot, ownRoot, toMotion } from './rooted.js';
import { smooth } from './series.js';
import type { Body, Sample } from './trace.js';

/** In frames. A shorter take is over before a cut to it has faded in. */
const SHORTEST = 24;
/** A cycle's speed changes by less than this share of its fastest, or than this many m/s for a body of the usual size. */
const [SURGE, SWAY] = [0.6, 0.5];

/** What of a clip is not in a database. */
export interface LeftOut {
  /** The clip's name. */
  readonly name: string;
  /** How much of it. */
  readonly seconds: number;
  /** What that mostly is, such as `jumping`. */
  readonly reason: string;
}

export type Pause = () => Promise<void>;

/** A take that sets off and stops again may end in its first pose too, but is no cycle. */
function keepsItsPace({ skeleton }: Body, samples: readonly Sample[]): boolean {
  const paces = smooth(speedsOf(samples.map(({ pelvis }) => pelvis)), RATE / 6).sort((a, b) => a - b);
  const fastest = paces[paces.length - 1];
  return fastest - paces[0] < Math.max(SURGE * fastest, SWAY * skeleton.size);
}

/** A cycle's contacts are those of the middle one of three laps, so that they have no seam. */
function contactsOfCycle(body: Body, samples: readonly Sample[]): Contacts {
  const { origin, yaw } = samples[samples.length - 1];
  const lap = new Matrix4().makeRotationY(yaw).setPosition(origin);
  const moved = (by: Matrix4, part: readonly Sample[]): Sample[] =>
    part.map((sample) => {
      const [pelvis, ...feet] = [sample.pelvis, ...sample.ankles, ...sample.balls].map((point) =>
        point.clone().applyMatrix4(by),
      );
      return { ...sample, pelvis, ankles: feet.slice(0, 2), balls: feet.slice(2) };
    });
  const laps = [
    ...moved(lap.clone().invert(), samples.slice(0, -1)),
    ...samples,
    ...moved(lap, samples.slice(1)),
  ];
  const { down, floor, lifts } = findContacts(body, laps);
  const middle = <Value>(values: Value[]): Value[] =>
    samples.map((_, frame) => values[samples.length - 1 + (frame % (samples.length - 1))]);
  return { down: down.map(middle), floor: middle(floor), lifts: lifts.map(middle) };
}

/** Captures often have no fingers, and hands that rest flat would look like paddles. */
function lendFingers(
  { character, joints, rest }: Body,
  samples: readonly Sample[],
  idle: Float32Array,
): void {
  const { rig, humanoid } = character;
  const hands = [humanoid!.leftHand, humanoid!.rightHand].map((name) => rig.joint(name));
  joints.forEach((joint, index) => {
    if (!hands.some((hand) => joint !== hand && rig.isWithin(joint, hand))) return;
    const at = JOINT * index + 3;
    const rests = ({ pose }: Sample): boolean =>
      Math.abs(
        pose[at] * rest[at] +
          pose[at + 1] * rest[at + 1] +
          pose[at + 2] * rest[at + 2] +
          pose[at + 3] * rest[at + 3],
      ) > 0.99999;
    if (samples.every(rests)) for (const { pose } of samples) pose.set(idle.subarray(at, at + 4), at);
  });
}

/** One of the character's own clips, whole. */
export async function prepareFiller(body: Body, clip: Clip, pause: Pause): Promise<Motion> {
  const samples = await body.trace(clip, pause);
  const loops = clip.loops || clip.duration === 0;
  const contacts = loops ? contactsOfCycle(body, samples) : findContacts(body, samples);
  if (clip.name === body.character.roles.idle) {
    // The idle is what says where the floor is.
    contacts.floor.fill(0);
    for (const foot of contacts.down) foot.fill(true);
  }
  const info = { name: clip.name, start: 0, tags: [], loops, isFiller: true };
  return { ...info, ...toMotion(body, samples, ownRoot(samples), contacts) };
}

/** The stretches of a clip that are worth matching. All of a tagged one is. `idle` is the pose of the character's own. */
export async function prepareTake(
  body: Body,
  clip: Clip,
  { name, tags }: Pick<TakeInfo, 'name' | 'tags'>,
  idle: Float32Array | undefined,
  pause: Pause,
): Promise<{ motions: Motion[]; leftOut: LeftOut[] }> {
  const none = (reason: string): { motions: []; leftOut: LeftOut[] } => ({
    motions: [],
    leftOut: [{ name, seconds: clip.duration, reason }],
  });
  if (clip.additive) return none('additive');
  if (clip.duration === 0 || (!clip.loops && clip.duration * RATE < SHORTEST)) return none('too short');
  if (tags.length === 0 && isNamedOtherwise(name)) return none('another move, by its name');

  const samples = await body.trace(clip, pause);
  const isCycle = clip.loops && keepsItsPace(body, samples);
  const contacts = isCycle ? contactsOfCycle(body, samples) : findContacts(body, samples);
  await pause();
  const { kept: found, reason } = findLocomotion(body, samples, contacts);
  const isWhole = tags.length > 0 || (isCycle && reason === 'jumping' && isNamedGait(name));
  const kept = isWhole ? [[0, samples.length]] : found;
  const count = kept.reduce((sum, [from, to]) => sum + to - from, 0);
  const loops = isCycle && count === samples.length;
  if (idle) lendFingers(body, samples, idle);
  // An animator has already said which way a cycle faces, and in a strafe its hips do not.
  const { poses, signals } = toMotion(
    body,
    samples,
    isCycle ? ownRoot(samples) : deriveRoot(samples),
    contacts,
  );
  return {
    motions: kept.map(([from, to]) => ({
      ...{ name, start: from / RATE, tags, loops, isFiller: false },
      ...{ poses: poses.slice(from, to), signals: signals.slice(from, to) },
    })),
    leftOut:
      count < samples.length
        ? [{ name, seconds: Math.min((samples.length - count) / RATE, clip.duration), reason: reason! }]
        : [],
  };
}
