import type { KeyframeTrack } from 'three';

/**
 * A track that is a function of the clip's time. It is read once, when the clip is prepared.
 *
 * @example
 * const flicker = { name: 'Lamp.intensity', value: (time: number) => 2 + Math.sin(time * 40) };
 */
export interface FunctionTrack {
  /** As for a three.js track: the node, then the property. */
  name: string;
  /** A number, or a list of them for a vector, colour or quaternion. */
  value(time: number): number | boolean | ArrayLike<number>;
}

/** One animated property of a clip: keys, or a function of time. */
export type Track = KeyframeTrack | FunctionTrack;

/** A VRMA's tracks for a face, which play beside the pose. Each takes a time, and its next call overwrites its result. */
export interface FaceTracks {
  /** By name. The first number is the weight. */
  readonly expressions: ReadonlyMap<string, (time: number) => ArrayLike<number>>;
  /** The turn of the gaze from straight ahead, as a quaternion. */
  readonly gaze: ((time: number) => ArrayLike<number>) | undefined;
  /** Their time at the start of the clip, in seconds. */
  readonly start: number;
  /** Their time at which the body's tracks end, in seconds. */
  readonly bodyEnd: number;
}

/** A `THREE.AnimationClip`, or a plain object like one. */
export interface ClipSource {
  /** The name to play it by. */
  name: string;
  /** In seconds. */
  duration: number;
  /** What it animates. */
  tracks: readonly Track[];
  /** three's `AdditiveAnimationBlendMode` marks a clip that is already a difference. */
  blendMode?: number;
  /** Default none. */
  face?: FaceTracks;
}

export function isKeyed(track: Track): track is KeyframeTrack {
  return 'times' in track;
}
