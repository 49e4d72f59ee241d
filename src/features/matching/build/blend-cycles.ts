import { MathUtils } from 'three';
import type { Clip } from '../../../core/index.js';
import { DOWN, JOINT, SPIN, VELOCITY_X, VELOCITY_Z, type Motion } from '../data/take.js';
import { alignRotations } from './quantise.js';

/** A cycle and the clip that it was read from. */
export interface Cycle {
  clip: Clip;
  motion: Motion;
}

function mix(a: Float32Array, b: Float32Array, share: number): Float32Array {
  return a.map((value, at) => value + (b[at] - value) * share);
}

export function normalise(pose: Float32Array): Float32Array {
  for (let at = 3; at < pose.length; at += JOINT) {
    const length = Math.hypot(pose[at], pose[at + 1], pose[at + 2], pose[at + 3]);
    for (let slot = at; slot < at + 4; slot++) pose[slot] /= length;
  }
  return pose;
}

function mixPoses(a: Float32Array, b: Float32Array, share: number): Float32Array {
  const aligned = b.slice();
  alignRotations(aligned, a);
  return normalise(mix(a, aligned, share));
}

/** The pose and the signals at a phase, in steps. An idle holds its first. */
function sample({ clip, motion: { poses, signals } }: Cycle, phase: number): Float32Array[] {
  const time = clip.motion.speed > 0 ? (clip.timeOfStep(phase) / clip.duration) * (poses.length - 1) : 0;
  const frame = Math.min(Math.floor(time), poses.length - 2);
  return [
    mixPoses(poses[frame], poses[frame + 1], time - frame),
    mix(signals[frame], signals[frame + 1], time - frame),
  ];
}

/** Frames in two steps. */
function strideOf({ clip, motion }: Cycle): number {
  const lefts = clip.footfalls.filter(({ foot }) => foot === 'left').length;
  return (motion.poses.length - 1) / Math.max(lefts, 1);
}

/** A cycle at a speed between two others', in step with both. `slow` may be an idle. */
export function blendCycles(slow: Cycle, fast: Cycle, speed: number): Motion {
  const [from, to] = [slow, fast].map(({ clip }) => clip.motion.speed);
  // A person who slows a walk takes both shorter steps and fewer.
  const lengths = [from > 0 ? strideOf(slow) : 1.4 * strideOf(fast), strideOf(fast)];
  // The blend's stride is the blend of the strides, and its speed is that over its time.
  const share = (lengths[0] * (speed - from)) / (lengths[0] * (speed - from) + lengths[1] * (to - speed));
  const spans = Math.max(Math.round(MathUtils.lerp(lengths[0], lengths[1], share)), 2);
  const frames = Array.from({ length: spans + 1 }, (_, frame) => {
    const [a, b] = [slow, fast].map((cycle) => sample(cycle, (2 * (frame % spans)) / spans));
    const signals = mix(a[1], b[1], share);
    for (const at of [VELOCITY_X, VELOCITY_Z, SPIN])
      signals[at] = MathUtils.lerp(a[1][at] * lengths[0], b[1][at] * lengths[1], share) / spans;
    // A foot that the faster gait lifts is off the ground in the blend too, unless that has little of it.
    const isFast = from === 0 || share > 0.25;
    for (const at of [DOWN, DOWN + 1]) signals[at] = Math.round((isFast ? b : a)[1][at]);
    return { pose: mixPoses(a[0], b[0], share), signals };
  });
  return {
    ...fast.motion,
    name: `${slow.clip.name} + ${fast.clip.name} at ${speed.toFixed(1)} m/s`,
    poses: frames.map(({ pose }) => pose),
    signals: frames.map(({ signals }) => signals),
  };
}
