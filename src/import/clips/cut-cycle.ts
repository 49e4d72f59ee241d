import { Quaternion } from 'three';
import type { ClipSet } from '../../animation/clip/clip-set.js';
import type { Clip } from '../../animation/clip/clip.js';
import { findRoles, isCalledGait, kindOfGait, wanders } from '../../animation/graph/roles.js';
import { poseAt } from '../../animation/motion/joint-path.js';
import { readQuaternion, ROTATION, valueIndex } from '../../animation/pose/pose-layout.js';
import { median } from '../../common/median.js';
import type { ClipPreparer, PreparedClip } from '../prepare-clips.js';
import type { Entry } from './gather.js';
import { cutStart } from './trim.js';

/** In seconds. */
const STRIDE = { shortest: 0.3, longest: 2 };
/** In radians. A stride whose halves differ in course by more is part of a turn. */
const STRAIGHT = 0.15;
/** In heights per second. */
const SLOWEST = 0.2;

interface Stride {
  start: number;
  end: number;
  speed: number;
  /** How far it turns, and how far its course is from straight ahead, in radians. */
  veer: number;
}

/** From each footfall to the next of that foot, where the body goes straight between them. */
function straightStrides({ footfalls, motion, rig }: Clip): Stride[] {
  return footfalls.flatMap(({ time: start, leg }, at) => {
    const end = footfalls.slice(at + 1).find((next) => next.leg === leg)?.time ?? Infinity;
    if (end - start < STRIDE.shortest || end - start > STRIDE.longest) return [];
    const [half, whole] = [(start + end) / 2, end].map((time) => motion.between(start, time));
    const speed = whole.translation.setY(0).length() / (end - start);
    const isStraight =
      Math.abs(whole.yaw) < STRAIGHT && half.translation.setY(0).angleTo(whole.translation) < STRAIGHT;
    const course = Math.abs(Math.atan2(whole.translation.x, whole.translation.z));
    const veer = Math.abs(whole.yaw) + (motion.channels.yaw ? course : 0);
    return isStraight && speed > SLOWEST * rig.height ? { start, end, speed, veer } : [];
  });
}

/** The mean angle between the joints at two times. */
function poseGap({ rig, frames }: Clip, { start, end }: Stride): number {
  const [from, to] = [start, end].map((time) => poseAt(rig, frames, time).slice());
  const [a, b] = [new Quaternion(), new Quaternion()];
  return (
    [...rig.animated].reduce((sum, joint) => {
      const at = valueIndex(joint, ROTATION);
      return sum + readQuaternion(from, at, a).angleTo(readQuaternion(to, at, b));
    }, 0) / rig.animated.size
  );
}

/** Of the straight strides at the take's full pace, the one that goes most nearly ahead and ends most nearly as it began. */
function bestStride(clip: Clip): Stride | undefined {
  const strides = straightStrides(clip);
  const pace = median(strides.map(({ speed }) => speed));
  return strides
    .filter(({ speed }) => speed >= pace)
    .map((stride) => ({ ...stride, gap: poseGap(clip, stride) + stride.veer }))
    .sort((a, b) => a.gap - b.gap)
    .at(0);
}

/**
 * A cycle from each raw take that is called a gait but changes course, where no gait of its pace is to be had. The
 * take stays as it is, and the cycle is named after it.
 */
export function cutCycles(entries: readonly Entry[], clips: ClipSet, preparer: ClipPreparer): PreparedClip[] {
  const paces = new Set(
    findRoles(clips, { byName: true }).gaits.map((name) => kindOfGait(clips.get(name)).pace),
  );
  return entries.flatMap((entry) => {
    const clip = clips.get(entry.take.name);
    const [name, { pace }] = [`${clip.name} Cycle`, kindOfGait(clip)];
    if (
      paces.has(pace) ||
      clips.has(name) ||
      preparer.isCut(clip.name) ||
      !isCalledGait(clip) ||
      !wanders(clip)
    )
      return [];
    const stride = bestStride(clip);
    if (!stride) return [];
    const take = { ...entry.take, name, channels: entry.take.channels.map((channel) => ({ ...channel })) };
    cutStart(take, stride.start);
    take.duration = stride.end - stride.start;
    paces.add(pace);
    return preparer.prepare({ ...entry, take }, { loops: true, rootMotion: { yaw: false } });
  });
}
