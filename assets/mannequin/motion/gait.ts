import { MathUtils } from 'three';
import { curve, lerp, radians } from '../curves.js';
import { SIDES } from '../skeleton.js';
import { both, type Clip, type Pose } from './pose.js';
import { hipToAnkle, LEG_LENGTH, SOFT_REACH } from './solve.js';

/** A way to travel, as shares of forward and leftward. */
export interface Heading {
  forward: number;
  left: number;
}

export function heading(degrees: number): Heading {
  const snap = (value: number): number => Math.round(value * 1e9) / 1e9;
  return { forward: snap(Math.cos(radians(degrees))), left: snap(Math.sin(radians(degrees))) };
}

/** Picks a value for a heading from those for straight ahead, sideways and straight back. */
export function byHeading({ forward }: Heading, ahead: number, sideways: number, back: number): number {
  return lerp(sideways, forward > 0 ? ahead : back, forward * forward);
}

/** One stride, in which the left foot lands at phase 0 and the right at 0.5. */
export interface Gait {
  name: string;
  heading: Heading;
  /** In metres a second. */
  speed: number;
  duration: number;
  frames: number;
  /** How many of the frames a foot is down for. */
  stanceFrames: number;
  /** `[x, z]` of the left foot in mid-stance, from the root. The right foot's is mirrored. */
  stanceCentre: number[];
  /** Degrees that the toes point out.  */
  toeOut: number;
  /** How soon a lifted foot stops keeping pace with the ground: 2 is lazy, 8 is sharp. */
  snap: number;
  /** From -1 to 1, how early in its swing a foot comes through. `sign` is 1 for the left foot and -1 for the right. */
  hurry: (sign: number) => number;
  /** Degrees of heel lift, over the stance (0 to 1) and then the swing (1 to 2). */
  pitch: (step: number) => number;
  /** The foot's height in metres, over the swing (0 to 1). */
  lift: (swing: number) => number;
  /** Everything above the legs. The hips are lowered if a planted foot would be out of reach. */
  body: (phase: number) => Omit<Pose, 'root' | 'feet'>;
}

/** How far a swinging foot is ahead of its mid-stance place. It leaves and meets the ground at the ground's speed. */
function swingOffset(gait: Gait, swing: number, hurry: number): number {
  const stride = gait.speed * gait.duration;
  const planted = (stride * gait.stanceFrames) / gait.frames;
  const progress = MathUtils.smootherstep(swing + hurry * swing * (1 - swing), 0, 1);
  const leaving = swing * (1 - swing) ** gait.snap;
  const arriving = (1 - swing) * swing ** gait.snap;
  return planted * (progress - 0.5) + (stride - planted) * (arriving - leaving);
}

function footAt(gait: Gait, phase: number, sign: number): number[] {
  const { forward, left } = gait.heading;
  const duty = gait.stanceFrames / gait.frames;
  const stride = gait.speed * gait.duration;
  const own = (phase + (sign > 0 ? 0 : 0.5)) % 1;
  const swing = Math.max(0, (own - duty) / (1 - duty));
  const offset = swing > 0 ? swingOffset(gait, swing, gait.hurry(sign)) : stride * (duty / 2 - own);
  const travel = stride * phase + offset;
  return [
    sign * gait.stanceCentre[0] + left * travel,
    swing > 0 ? gait.lift(swing) : 0,
    gait.stanceCentre[1] + forward * travel,
    gait.pitch(swing > 0 ? 1 + swing : own / duty),
    sign * gait.toeOut,
    curve(swing, { 0: 1, 0.1: 0.8, 0.4: 0, 0.6: 0, 0.95: 1 }),
  ];
}

function poseAt(gait: Gait, phase: number, drop: number): Pose {
  const travel = gait.speed * gait.duration * phase;
  const body = gait.body(phase);
  body.shift[1] -= drop;
  return {
    ...body,
    root: [gait.heading.left * travel, gait.heading.forward * travel],
    feet: both((sign) => footAt(gait, phase, sign)),
  };
}

/** The least that the hips must sink for every planted foot to be within reach. */
function dropToReach(gait: Gait): number {
  let drop = 0;
  for (let frame = 0; frame <= gait.stanceFrames; frame++) {
    SIDES.forEach((side, index) => {
      const { x, y, z } = hipToAnkle(poseAt(gait, frame / gait.frames + index / 2, 0), side);
      drop = Math.max(drop, -y - Math.sqrt((LEG_LENGTH - SOFT_REACH) ** 2 - x * x - z * z));
    });
  }
  return drop;
}

export function gaitClip(gait: Gait): Clip {
  const { name, duration, frames } = gait;
  const drop = dropToReach(gait);
  return { name, duration, frames, loop: true, pose: (seconds) => poseAt(gait, seconds / duration, drop) };
}

const RING = {
  '': 0,
  Back: 180,
  Left: 90,
  Right: -90,
  ForwardLeft: 45,
  ForwardRight: -45,
  BackLeft: 135,
  BackRight: -135,
};

/** A gait in each of eight directions, named `Walk`, `WalkBack`, `WalkForwardLeft` and so on. */
export function gaitRing(name: string, make: (way: Heading) => Omit<Gait, 'name' | 'heading'>): Clip[] {
  return Object.entries(RING).map(([suffix, degrees]) => {
    const way = heading(degrees);
    return gaitClip({ name: name + suffix, heading: way, ...make(way) });
  });
}
