import { Vector3, type Vector3Like } from 'three';
import { checkVector } from '../../common/checks.js';
import { checkOptionNames } from '../../common/unknown-name.js';
import { subdivide } from '../clip/frame-times.js';
import type { Frames } from '../clip/frames.js';
import { PackedFrames } from '../clip/packed-frames.js';
import type { Rig } from '../rig/rig.js';
import { carrierPlacements } from './carrier-placements.js';
import { FootTrace, type Footfall } from './feet.js';
import { idleFacing } from './facing.js';
import { asCarrier, findCarrier, standsAside, takesAny, type Evidence } from './find-carrier.js';
import { last, tracePaths } from './joint-path.js';
import { removeMotion } from './remove-motion.js';
import { RootMotion, type MotionChannels } from './root-motion.js';
import { closeSeam, seamOf } from './seam.js';

/** In seconds. With frames this close, root motion and pose together still follow the original curve. */
const WIDEST_FRAME = 1 / 23;
/** Treading water or air looks just like walking in place. */
const OFF_THE_GROUND = /idle|fall|swim|fly|float|hover|jump/i;

export const GAIT = /walk|jog|run(?!k)|sprint|trot|canter|gallop|strafe|sneak|(?<![a-z])mov(e|ing)(?![a-z])/i;
/** In a gait's name, a direction other than ahead: a word, its initial, or a point of the compass. */
export const NOT_AHEAD = /back|bwd|reverse|left|right|straf|side|[^a-z]([fb]?[lr]|b|[ns]?[ew]|s)$/i;
const CHANGE_OF_PACE = /start|stop|(?<![a-z])(to|end)(?![a-z])/i;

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
  loops: boolean;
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
  const aside = moves ? 0 : idleFacing(evidence, paths.at(0));
  if (!moves && aside === 0 && !standsAside(evidence, carrier)) return undefined;

  const { joint } = carrier.path;
  const placements = carrierPlacements(rig, times, carrier, paths.at(0), evidence, aside);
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

/** Frees the frames. */
function traceFeet(rig: Rig, packed: PackedFrames, duration: number): FootTrace {
  const feet = new FootTrace(rig, packed, duration);
  packed.free();
  return feet;
}

/** The velocity of a cycle that stays in place. Less is asked of the feet of one that is known to be a gait. */
function velocityOfFeet(rig: Rig, feet: FootTrace, isGait: boolean): Vector3 | undefined {
  const implied = feet.impliedVelocity();
  if (!rig.anatomy.feet.some(({ sole }) => sole))
    return implied ?? (isGait ? (feet.roughVelocity() ?? feet.strideVelocity()) : undefined);
  // A stiff leg's sole scrapes the floor as it swings, either way.
  const stride = feet.strideVelocity();
  const isAgreed = stride && implied && implied.distanceTo(stride) < 0.5 * stride.length();
  return isAgreed ? stride.setLength(implied.length()) : isGait ? stride : undefined;
}

/** Whether a leg is more than one bone. The swing of a toy's stub says little of how fast it is meant to go. */
export const hasJointedLegs = (rig: Rig): boolean => rig.feet.some((foot) => rig.parents[foot] !== rig.hips);

/** Only its name says that a cycle of swinging legs goes anywhere, and which way. */
function velocityOfSwing(rig: Rig, feet: FootTrace, name: string): Vector3 | undefined {
  const goesAhead = GAIT.test(name) && !NOT_AHEAD.test(name) && !/turn/i.test(name);
  return goesAhead && hasJointedLegs(rig) ? feet.swingVelocity() : undefined;
}

/**
 * Splits a clip into the motion that moves the character and the poses that remain. `loops` is undefined where it is
 * to be guessed.
 */
export function extractMotion(
  rig: Rig,
  original: Frames,
  clip: { name: string; loops: boolean | undefined; additive: boolean },
  options: RootMotionOptions | false,
): Extraction {
  const { name, additive } = clip;
  const duration = last(original.times);
  const seam = seamOf(rig, original);
  let loops = clip.loops ?? seam === 'closed';
  const still = RootMotion.steady('none', duration, new Vector3());
  if (options === false || duration === 0) return { frames: original, motion: still, footfalls: [], loops };
  checkOptionNames('rootMotion', options, ['joint', 'velocity', 'ground', 'height', 'yaw']);
  const given = options.velocity && checkVector('rootMotion.velocity', options.velocity);

  const packed = new PackedFrames(rig, original);
  const carried = given
    ? undefined
    : fromCarrier(rig, packed, original, { name, loops: loops && !additive }, options);
  let frames = carried?.frames ?? original;
  if (carried) packed.free();
  let feet = traceFeet(rig, carried ? new PackedFrames(rig, frames) : packed, duration);
  let motion = given ? RootMotion.steady('given', duration, given) : carried?.motion;
  // An additive clip is never played alone, so its feet imply no travel.
  const mayWalk = !motion && !additive && (options.ground ?? !OFF_THE_GROUND.test(name));
  const isGait = GAIT.test(name) || !!options.ground;
  if (seam === 'ajar' && !additive) {
    if (mayWalk && !CHANGE_OF_PACE.test(name)) loops = clip.loops ?? !!velocityOfFeet(rig, feet, isGait);
    if (loops && (motion?.speed ?? mayWalk)) {
      frames = closeSeam(rig, frames);
      feet = traceFeet(rig, new PackedFrames(rig, frames), duration);
    }
  }
  const velocity =
    mayWalk && loops ? (velocityOfFeet(rig, feet, isGait) ?? velocityOfSwing(rig, feet, name)) : undefined;
  motion ??= velocity ? RootMotion.steady('feet', duration, velocity) : still;
  return { frames, motion, footfalls: feet.footfalls(motion, loops), loops };
}
