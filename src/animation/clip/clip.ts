import { checkNumber } from '../../common/checks.js';
import { checkOptionNames } from '../../common/unknown-name.js';
import { AdditiveAnimationBlendMode } from '../../compat/three-tracks.js';
import { extractMotion, type RootMotionOptions } from '../motion/extract-motion.js';
import type { Footfall } from '../motion/feet.js';
import { poseAt } from '../motion/joint-path.js';
import type { RootMotion } from '../motion/root-motion.js';
import { Span } from '../motion/root-delta.js';
import { Steps } from '../motion/steps.js';
import type { Pose } from '../pose/pose.js';
import { readPose } from '../pose/read-pose.js';
import { Mask, setJointWeight } from '../rig/mask.js';
import type { Rig } from '../rig/rig.js';
import { noDifference, subtractPose } from './additive.js';
import type { ClipSource, FaceTracks } from './clip-source.js';
import { bindCurves, type Curve } from './curve.js';
import { findFrameTimes } from './frame-times.js';
import { bakeFrames, type Frames } from './frames.js';
import {
  checkClipTime,
  checkEvents,
  checkWindows,
  listMarkers,
  type ClipEvent,
  type ClipWindow,
  type Marker,
} from './markers.js';
import { PackedFrames } from './packed-frames.js';

/** In seconds. A shorter clip is a single pose. */
const SHORTEST_CLIP = 1e-3;
const LONGEST_CLIP = 3600;

const span = /* @__PURE__ */ new Span();

/** How a clip is cut, marked and analysed when it is prepared. */
export interface ClipOptions {
  /** Default: the source's name. */
  name?: string;
  /** Cuts the clip from this time of its source, in seconds. Default 0. */
  start?: number;
  /** Cuts the clip at this time of its source, in seconds. Default: the source's end. */
  end?: number;
  /** Makes the clip a difference from a reference pose, to be added to others. `true` is its own first pose. */
  additive?: boolean | { clip?: Clip; time?: number };
  /** `false` leaves all motion in the pose. Default: guessed from the clip. */
  rootMotion?: RootMotionOptions | false;
  /** Whether the clip is a cycle. Only a cycle gets travel from its feet. Default: whether it ends as it began, or is a gait that nearly does. */
  loops?: boolean;
  /** Instants that raise `clipEvent`. Default none. */
  events?: readonly ClipEvent[];
  /** Stretches that raise `windowStart` and `windowEnd`. Default none. */
  windows?: readonly ClipWindow[];
}

const OPTION_NAMES = ['name', 'start', 'end', 'additive', 'rootMotion', 'loops', 'events', 'windows'];

/** An animation, prepared for one rig. It never changes, and every character of that rig shares it. */
export class Clip {
  /** Its name in its set. */
  readonly name: string;
  /** In seconds. 0 for a single pose. */
  readonly duration: number;
  /** Whether it is a cycle. That does not make `play` loop it. */
  readonly loops: boolean;
  /** Whether it is a difference, to be added to other poses. */
  readonly additive: boolean;
  /** The travel and the turn that were taken out of its pose. */
  readonly motion: RootMotion;
  /** Found from the feet, with no mark-up. */
  readonly footfalls: readonly Footfall[];
  /** Its named instants. */
  readonly events: readonly ClipEvent[];
  /** Its named stretches of time. */
  readonly windows: readonly ClipWindow[];
  /** The names of the source's tracks that point at nothing in the rig. */
  readonly unboundTracks: readonly string[];
  /** The expressions and the gaze of a VRMA. */
  readonly face: FaceTracks | undefined;
  /** @internal */
  readonly frames: PackedFrames;
  /** @internal */
  readonly markers: readonly Marker[];
  /** @internal */
  readonly steps: Steps;
  /** @internal The channels that the clip overrides when it is played over a graph. Undefined for all of them. */
  readonly reach: Mask | undefined;

  /** @internal Prepares a `THREE.AnimationClip`, which is not modified. */
  constructor(
    /** The rig that it was prepared for. */
    readonly rig: Rig,
    private readonly source: ClipSource,
    private readonly options: ClipOptions = {},
  ) {
    this.name = options.name ?? source.name;
    try {
      checkOptionNames('a clip', options, OPTION_NAMES);
      const length = checkNumber('its duration', source.duration, 0, LONGEST_CLIP);
      const start = checkClipTime('its start', options.start ?? 0, length);
      const end = checkClipTime('its end', options.end ?? length, length, start);
      this.duration = end - start < SHORTEST_CLIP ? 0 : end - start;
      this.face = source.face && { ...source.face, start: source.face.start + start };
      this.events = checkEvents(options.events ?? [], this.duration);
      this.windows = checkWindows(options.windows ?? [], this.duration);

      const { curves, unbound } = bindCurves(rig, source.tracks);
      const isDifference = source.blendMode === AdditiveAnimationBlendMode;
      const times = findFrameTimes(curves, start, this.duration > 0 ? end : start);
      const baked = bakeFrames(rig, curves, times, isDifference ? noDifference(rig) : rig.restPose);
      this.unboundTracks = unbound;
      this.additive = isDifference || !!options.additive;

      const facts = { name: this.name, loops: options.loops, additive: this.additive };
      const rootMotion = rig.isCharacter && !isDifference && (options.rootMotion ?? {});
      const { frames, motion, footfalls, loops } = extractMotion(rig, baked, facts, rootMotion);
      this.loops = loops;
      if (options.additive && !isDifference) {
        const reference = referencePose(rig, options.additive, frames);
        for (const pose of frames.poses) subtractPose(rig, pose, reference);
      }
      this.frames = new PackedFrames(rig, frames, this.additive ? noDifference(rig) : rig.restPose);
      this.motion = motion;
      this.footfalls = this.additive ? [] : footfalls;
      this.steps = new Steps(this.footfalls, this.duration);
      this.markers = listMarkers(this.events, this.windows, this.footfalls);
      this.reach = findReach(rig, curves, motion.source !== 'none');
    } catch (error) {
      throw new Error(`${rig.name}, clip "${this.name}": ${(error as Error).message}`, { cause: error });
    }
  }

  /**
   * Calls `read` with the clip's pose at a time, less its root motion, in model space, and returns the result.
   * The time is clamped to the clip. It needs no view, and may be called within a pose step.
   *
   * @example
   * import { Vector3 } from 'three';
   *
   * const hand = clips.get('Wave').readPose(0.4, (pose) => pose.getPosition('RightHand', new Vector3()));
   */
  readPose<T>(time: number, read: (pose: Pose) => T): T {
    const within = Math.max(0, Math.min(checkNumber('The time of the pose', time), this.duration));
    return readPose(this.rig, () => this.rig.stack.sample(this.frames.address, within), read);
  }

  /** A cycle's time at a phase, in seconds. Phases count steps: a left foot lands at even ones, and a right at odd. */
  timeOfStep(phase: number): number {
    span.from = span.to = checkNumber('The phase', phase);
    this.steps.toTimes(span);
    return this.duration > 0 ? span.from - Math.floor(span.from / this.duration) * this.duration : 0;
  }

  /**
   * A new clip from the same source, with these options over this clip's own.
   *
   * @example
   * const lean = clips.get('Run').with({ name: 'Lean', additive: { clip: clips.get('Idle') } });
   */
  with(options: ClipOptions): Clip {
    return new Clip(this.rig, this.source, { ...this.options, ...options });
  }
}

function referencePose(rig: Rig, additive: NonNullable<ClipOptions['additive']>, own: Frames): Float32Array {
  const { clip, time = 0 } = typeof additive === 'object' ? additive : {};
  if (clip && (clip.rig !== rig || clip.additive)) {
    throw new Error('its reference is no ordinary clip of the same rig. Give one from `clips.get(name)`.');
  }
  checkClipTime("its reference's time", time, clip?.duration ?? own.times[own.times.length - 1]);
  return poseAt(rig, clip?.frames ?? new PackedFrames(rig, own), time).slice();
}

/**
 * A clip takes over the channels that it has tracks for. A character's clip that moves the hips or most joints
 * takes over every joint, since exporters drop the tracks of joints that stay at rest.
 */
function findReach(rig: Rig, curves: Curve[], travels: boolean): Mask | undefined {
  const joints = new Set(curves.map(({ joint }) => joint).filter((joint) => joint >= 0));
  const movesHips = rig.chainTo(rig.anatomy.hips).some((joint) => joints.has(joint));
  const movesBody = travels || movesHips || (joints.size > 0 && 2 * joints.size >= rig.animated.size);
  const isWholeBody = rig.isCharacter && movesBody;
  if (isWholeBody && rig.properties.length === 0) return undefined;
  const weights = new Float32Array(rig.layout.weightFloats);
  if (isWholeBody) rig.parents.forEach((_, joint) => setJointWeight(weights, joint, 1));
  for (const channel of curves.flatMap(({ channels }) => channels)) weights[channel] = 1;
  return new Mask(rig, weights);
}
