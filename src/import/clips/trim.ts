import { Quaternion, type Bone, type Camera, type Mesh, type Object3D } from 'three';
import { isKeyed, type Track } from '../../animation/clip/clip-source.js';
import { GAIT } from '../../animation/motion/extract-motion.js';
import { acrossOf, ARM, isWithin, LEG, lineOf, placeOf, SIDES, type Humanoid } from '../body/humanoid.js';
import { nodesOf } from '../read/copy-model.js';
import { keepingPose, poseFrom } from './posing.js';
import { changed, endOf, samplerOf, type Take } from './take.js';

/** In seconds: one frame at the lowest rate in use. */
const LONGEST_FRAME = 1 / 11.9;
/** An added frame differs from the next by this many times more than those after it do, and by this many radians in all. */
const JUMP_RATIO = 5;
const LEAST_JUMP = 1;
const STILL = 1e-4;
/** As a share of its clip. */
const SHORTEST_HOLD = 0.15;

export function cutStart(take: Take, seconds: number): void {
  const shifted = new Map<Float32Array, Float32Array>();
  for (const channel of take.channels) {
    if (!isKeyed(channel.track)) continue;
    const { times } = channel.track;
    if (!shifted.has(times))
      shifted.set(
        times,
        times.map((time) => time - seconds),
      );
    channel.track = changed(channel.track, { times: shifted.get(times) });
  }
  take.duration = Math.max(0, take.duration - seconds);
  take.trimmed += seconds;
  take.face &&= { ...take.face, start: take.face.start + seconds };
}

const keyTimesOf = ({ channels }: Take): Float32Array[] =>
  channels.map(({ track }) => (isKeyed(track) ? track.times : new Float32Array(1)));

/** Blender starts at frame 1, so its clips hold still for a frame. An FBX take starts anywhere on its timeline. */
export function trimLeadIn(take: Take, startsAnywhere: boolean): void {
  const all = keyTimesOf(take);
  // A lone key is a constant, which may sit at 0 whenever the motion starts.
  const moving = all.filter(({ length }) => length > 1);
  const first = (moving.length > 0 ? moving : all).reduce(
    (least, times) => Math.min(least, times[0]),
    Infinity,
  );
  if (first !== 0 && first < Infinity && (startsAnywhere || (first > 0 && first < LONGEST_FRAME)))
    cutStart(take, first);
}

/** The time after which none of a track's keys differs from its last. */
function lastChange(track: Track): number {
  if (!isKeyed(track)) return Infinity;
  const { times, values } = track;
  const size = values.length / times.length;
  const final = values.slice(-size);
  const changed = values.findLastIndex(
    (value, at) => Math.abs(value - final[at % size]) > STILL * (1 + Math.abs(value)),
  );
  return changed < 0 ? 0 : times[Math.floor(changed / size) + 1];
}

/** An export that is sampled over a whole scene holds a short cycle's last pose, which would make its gait halt. */
export function trimHeldEnd(take: Take): void {
  if (!GAIT.test(take.name)) return;
  const end = take.channels.reduce((latest, { track }) => Math.max(latest, lastChange(track)), 0);
  if (end > 0 && end < (1 - SHORTEST_HOLD) * take.duration) take.duration = end;
}

/** Whether the body stands with straight legs and its arms out, as in a T or an A. */
function isReferencePose(bones: Humanoid<Object3D>): boolean {
  const across = acrossOf(bones, 'UpperArm');
  return SIDES.every((side) => {
    const [shoulder, , hand] = ARM.map((part) => placeOf(bones[`${side}${part}`]));
    const [hip, knee, ankle] = LEG.map((part) => placeOf(bones[`${side}${part}`]));
    const outward = across.clone().multiplyScalar(side === 'left' ? 1 : -1);
    return hand.sub(shoulder).angleTo(outward) < 1.05 && ankle.sub(knee).angleTo(knee.sub(hip)) < 0.35;
  });
}

/** The time of the take's second frame, if the first is a T-pose that was put before the motion. */
export function openingPoseEnd(root: Object3D, take: Take, bones: Humanoid<Object3D>): number | undefined {
  const turning = take.channels.filter(({ path }) => path === '.quaternion');
  const times = keyTimesOf(take).reduce(
    (most, keys) => (keys.length > most.length ? keys : most),
    new Float32Array(),
  );
  if (times.length < 5 || times[1] - times[0] > LONGEST_FRAME) return undefined;
  const [jump, ...steps] = [0, 1, 2, 3].map((key) =>
    turning.reduce((sum, { track }) => {
      const [from, to] = [key, key + 1].map((at) =>
        new Quaternion().fromArray(samplerOf(track)(times[at])).normalize(),
      );
      return sum + from.angleTo(to);
    }, 0),
  );
  if (jump < LEAST_JUMP || jump < JUMP_RATIO * Math.min(...steps) || jump < 2 * Math.max(...steps))
    return undefined;
  const isPose = keepingPose(root, () => {
    poseFrom(root, take, times[0]);
    return isReferencePose(bones);
  });
  return isPose ? times[1] : undefined;
}

export function trimOpeningPose(root: Object3D, take: Take, bones: Humanoid<Object3D>): void {
  const end = openingPoseEnd(root, take, bones);
  if (end !== undefined) cutStart(take, end);
}

/** Drops the tracks of cameras and markers that are no part of the body, and the time that only they fill. */
export function dropBystanders(root: Object3D, takes: readonly Take[], hips: Object3D | undefined): void {
  const isPart = (node: Object3D): boolean =>
    (node as Partial<Bone>).isBone ?? (node as Partial<Mesh>).isMesh ?? node === hips;
  const parts = nodesOf(root).filter(isPart);
  const body = new Set(parts.flatMap(lineOf));
  const isBystander = (node: Object3D): boolean =>
    !body.has(node) &&
    !lineOf(node).some(isPart) &&
    (hips ? !isWithin(node, hips) : (node as Partial<Camera>).isCamera === true);
  for (const take of takes) {
    const kept = take.channels.filter(({ node }) => !isBystander(node));
    const lastKey = (tracks: typeof take.unbound): number =>
      tracks.reduce((most, track) => Math.max(most, endOf(track)), 0);
    const end = lastKey(kept.map(({ track }) => track));
    if (kept.length === 0) {
      if (hips && take.unbound.length === 0) take.channels = [];
      continue;
    }
    if (lastKey([...take.channels.map(({ track }) => track), ...take.unbound]) > end) {
      if (take.face) take.face = { ...take.face, bodyEnd: end };
      else take.duration = Math.min(take.duration, end);
    }
    take.channels = kept;
  }
}
