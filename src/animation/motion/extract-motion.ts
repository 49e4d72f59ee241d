import { MathUtils, Quaternion, Vector3, type Vector3Like } from 'three';
import { checkVector } from '../../common/checks.js';
import { checkOptionNames } from '../../common/unknown-name.js';
import { subdivide } from '../clip/frame-times.js';
import type { Frames } from '../clip/frames.js';
import { PackedFrames } from '../clip/packed-frames.js';
import { readQuaternion, ROTATION, valueIndex } from '../pose/pose-layout.js';
import type { Rig } from '../rig/rig.js';
import { carrierPlacements } from './carrier-placements.js';
import { FootTrace, type Footfall } from './feet.js';
import { asCarrier, findCarrier, standsAside, takesAny, type Evidence } from './find-carrier.js';
import { last, tracePaths } from './joint-path.js';
import { removeMotion } from './remove-motion.js';
import { RootMotion, type MotionChannels } from './root-motion.js';

/** In seconds. With frames this close, root motion and pose together still follow the original curve. */
const WIDEST_FRAME = 1 / 23;
/** How far a loop's joints may end from where they began: on average, and at worst. */
const MEAN_SEAM = MathUtils.degToRad(3);
const WORST_SEAM = MathUtils.degToRad(25);
const SEAM_FRAME = 1 / 31;
/** Treading water or air looks just like walking in place. */
const OFF_THE_GROUND = /idle|fall|swim|fly|float|hover|jump/i;

const GAIT = /walk|jog|run|sprint|trot|gallop|strafe/i;

/** Overrides what is guessed about a clip's motion. A channel that is left out is guessed. */
export interface RootMotionOptions extends Partial<MotionChannels> {
  /** The joint that carries the motion. */
  joint?: string;
  /** The velocity of an in-place clip, in the character's frame, in metres per second. */
  velocity?: Vector3Like;
}

export interface Extraction {
  /** What is left of the poses. */
  frames: Frames;
  motion: RootMotion;
  footfalls: Footfall[];
}

/** Whether the clip ends in the pose that it began in, apart from where it has gone. */
export function endsAsItBegan(rig: Rig, { times, poses }: Frames): boolean {
  const carriers = rig.chainTo(rig.anatomy.hips);
  const rotations = [...rig.animated]
    .filter((joint) => !carriers.includes(joint))
    .map((joint) => valueIndex(joint, ROTATION));
  const [start, end] = [new Quaternion(), new Quaternion()];
  const gaps = (from: Float32Array, to: Float32Array): number[] =>
    rotations.map((at) => readQuaternion(from, at, start).angleTo(readQuaternion(to, at, end)));
  const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

  const seams = gaps(poses[0], last(poses));
  // Some loops stop a frame short of their first pose, so the seam is as wide as a frame's own change.
  const frameLater = times.findIndex((time) => time >= SEAM_FRAME);
  const isOneFrame =
    frameLater > 0 &&
    times[frameLater] < 2 * SEAM_FRAME &&
    sum(seams) < 1.5 * sum(gaps(poses[0], poses[frameLater]));
  return isOneFrame || (sum(seams) <= MEAN_SEAM * seams.length && seams.every((seam) => seam < WORST_SEAM));
}

function fromCarrier(
  rig: Rig,
  packed: PackedFrames,
  frames: Frames,
  { name, loops }: { name: string; loops: boolean },
  options: RootMotionOptions,
): { frames: Frames; motion?: RootMotion } | undefined {
  const times = subdivide(frames.times, WIDEST_FRAME);
  const { hips, head, feet } = rig.anatomy;
  // A loaded model's own node has no name. It carries the motion of clips that are retargeted after the load.
  const isModel = options.joint === '' && rig.jointNames[0] === '';
  const chain = rig.chainTo(options.joint === undefined ? hips : isModel ? 0 : rig.joint(options.joint));
  const ankles = feet.map(({ joints }) => joints[0]);
  const paths = tracePaths(rig, packed, times, [...chain, ...ankles, ...(head < 0 ? [] : [head])]);
  const evidence: Evidence = {
    rig,
    name,
    loops,
    chain: paths.splice(0, chain.length),
    ankles: paths.splice(0, ankles.length),
  };

  const carrier =
    options.joint === undefined ? findCarrier(evidence) : asCarrier(evidence, last(evidence.chain));
  carrier.isRoot ||= isModel;
  for (const key of ['ground', 'height', 'yaw'] as const)
    carrier.channels[key] = options[key] ?? carrier.channels[key];
  const moves = takesAny(carrier.channels);
  if (!moves && !standsAside(evidence, carrier)) return undefined;

  const { joint } = carrier.path;
  const placements = carrierPlacements(rig, times, carrier, paths.at(0), evidence);
  const remaining = removeMotion(rig, packed, times, joint, placements);
  if (!moves) return { frames: remaining };
  return {
    frames: remaining,
    motion: new RootMotion(
      carrier.isRoot ? 'root' : 'hips',
      rig.jointNames[joint],
      carrier.channels,
      times,
      placements,
    ),
  };
}

/** Splits a clip into the motion that moves the character and the poses that remain. */
export function extractMotion(
  rig: Rig,
  original: Frames,
  clip: { name: string; loops: boolean },
  options: RootMotionOptions | false,
): Extraction {
  const duration = last(original.times);
  const still = RootMotion.steady('none', duration, new Vector3());
  if (options === false || duration === 0) return { frames: original, motion: still, footfalls: [] };
  checkOptionNames('rootMotion', options, ['joint', 'velocity', 'ground', 'height', 'yaw']);
  const given = options.velocity && checkVector('rootMotion.velocity', options.velocity);

  let packed = new PackedFrames(rig, original);
  const carried = given ? undefined : fromCarrier(rig, packed, original, clip, options);
  if (carried) {
    packed.free();
    packed = new PackedFrames(rig, carried.frames);
  }
  const feet = new FootTrace(rig, packed, duration);
  packed.free();

  let motion = given ? RootMotion.steady('given', duration, given) : carried?.motion;
  if (!motion) {
    const mayWalk = clip.loops && (options.ground ?? !OFF_THE_GROUND.test(clip.name));
    const isGait = GAIT.test(clip.name) || options.ground;
    const velocity = mayWalk
      ? (feet.impliedVelocity() ?? (isGait ? feet.roughVelocity() : undefined))
      : undefined;
    motion = velocity ? RootMotion.steady('feet', duration, velocity) : still;
  }
  return { frames: carried?.frames ?? original, motion, footfalls: feet.footfalls(motion, clip.loops) };
}
