import { Quaternion } from 'three';
import { radians } from '../curves.js';
import type { Clip } from './pose.js';

/** How far a joint may stray from its baked keys, in degrees. Hips and legs keep all keys, so that planted feet hold. */
const TOLERANCES: [joints: RegExp, degrees: number][] = [
  [/Hand|Finger|Thumb/, 2],
  [/Neck|Head|Shoulder|Arm/, 0.7],
  [/Spine|Chest/, 0.3],
];
const EXACT = 0.001;
/** The share of that which is left to a clip whose palms lie on something. */
const PRESSING = 0.4;
/** Tracks that skip alike share their times, so there are few ways to. */
const STRIDES = [Infinity, 4, 2, 1];

function framesAt(stride: number, last: number): number[] {
  const frames = Array.from({ length: last + 1 }, (_, frame) => frame);
  return frames.filter((frame) => frame % stride === 0 || frame === last);
}

/** The fewest evenly spaced frames from which a joint's rotations can be interpolated. */
export function thinKeys(clip: Clip, joint: string, rotations: Quaternion[]): number[] {
  const pressesHands = clip.pose(clip.duration / 4).hands?.some(([share]) => share > 0);
  const degrees = TOLERANCES.find(([joints]) => joints.test(joint))?.[1] ?? EXACT;
  const tolerance = radians(pressesHands ? degrees * PRESSING : degrees);
  const between = new Quaternion();
  const fits = (frames: number[]): boolean =>
    frames.slice(1).every((to, index) => {
      const from = frames[index];
      return rotations.slice(from, to).every((rotation, step) => {
        between.slerpQuaternions(rotations[from], rotations[to], step / (to - from));
        return between.angleTo(rotation) < tolerance;
      });
    });
  return STRIDES.map((stride) => framesAt(stride, rotations.length - 1)).find(fits)!;
}
