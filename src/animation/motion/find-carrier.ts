import { MathUtils } from 'three';
import type { Rig } from '../rig/rig.js';
import {
  bendOf,
  groundDistance,
  last,
  reachOf,
  riseOf,
  travelOf,
  turnOf,
  type JointPath,
} from './joint-path.js';
import { wrapAngle } from './root-delta.js';
import type { MotionChannels } from './root-motion.js';

// Lengths are shares of the rig's height.
/** A joint that rests below this is a root, and all its motion is travel. A higher one also sways, as hips do. */
const ROOT_HEIGHT = 0.1;
const LEAST_ROOT_TRAVEL = 0.01;
const LEAST_HIPS_TRAVEL = 0.05;
/** Farther than any lean, lunge or fall takes the hips from the feet. */
const BODY_REACH = 0.6;
const LEAST_ROOT_RISE = 0.05;
const LEAST_CLIMB = 0.15;
/** Hips that end tilted by more than this have lain down or got up. */
const LYING = MathUtils.degToRad(45);
const LEAST_TURN = MathUtils.degToRad(2);
/** Less than this may be an aiming pose or the twist of the pelvis. */
const LEAST_SURE_TURN = MathUtils.degToRad(30);

/** What is known of a clip when its motion is looked for. */
export interface Evidence {
  rig: Rig;
  name: string;
  loops: boolean;
  /** The paths from the model down to the hips. */
  chain: JointPath[];
  ankles: JointPath[];
}

export interface Carrier {
  path: JointPath;
  isRoot: boolean;
  channels: MotionChannels;
}

/** Whether every foot goes a good part of the way with the hips, by some measure. They do not when one sits down. */
function feetFollow({ ankles }: Evidence, hips: JointPath, measure: (path: JointPath) => number): boolean {
  return ankles.every((ankle) => measure(ankle) / measure(hips) > 0.4);
}

function isTurn({ name, loops }: Evidence, turn: number, travels: boolean, isRoot: boolean): boolean {
  // A spin on the spot ends as it began, and would only whirl the camera.
  const net = Math.abs(travels ? turn : wrapAngle(turn));
  const hasNoTwist = (isRoot && travels) || /turn/i.test(name);
  // A loop's last key may miss its first pose by a few degrees, on hips above all.
  if (loops && !hasNoTwist) return net > (isRoot ? 1 : 4) * LEAST_TURN;
  return net > (hasNoTwist ? LEAST_TURN : LEAST_SURE_TURN);
}

function rootChannels(evidence: Evidence, root: JointPath): MotionChannels {
  const { height } = evidence.rig;
  const ground = travelOf(root) > LEAST_ROOT_TRAVEL * height || reachOf(root) > 2 * ROOT_HEIGHT * height;
  const leaps = root.positions.some(({ y }) => y - root.positions[0].y > LEAST_CLIMB * height);
  return {
    ground,
    height:
      Math.abs(riseOf(root)) > LEAST_ROOT_RISE * height ||
      (leaps && (ground || root.joint !== evidence.rig.anatomy.hips)),
    yaw: isTurn(evidence, turnOf(root), ground, true),
  };
}

function hipsChannels(evidence: Evidence, hips: JointPath): MotionChannels {
  const { height } = evidence.rig;
  const liesDown = Math.abs(last(hips.tilts) - hips.tilts[0]) > LYING;
  const steps =
    !liesDown && travelOf(hips) > LEAST_HIPS_TRAVEL * height && feetFollow(evidence, hips, travelOf);
  const ground = steps || reachOf(hips) > BODY_REACH * height;
  const climbs = Math.abs(riseOf(hips)) > LEAST_CLIMB * height && feetFollow(evidence, hips, riseOf);
  const turn = turnOf(hips);
  // A gentle curve turns the hips by no more than they twist, but its path bends with them.
  const isCurve =
    ground &&
    Math.abs(turn) > 4 * LEAST_TURN &&
    travelOf(hips) > height &&
    Math.abs(bendOf(hips) / turn - 1) < 0.35;
  const turns = isCurve || (isTurn(evidence, turn, ground, false) && feetFollow(evidence, hips, turnOf));
  return { ground, height: climbs && !liesDown, yaw: turns && !liesDown };
}

/** Judges one joint as the carrier of a clip's motion. */
export function asCarrier(evidence: Evidence, path: JointPath): Carrier {
  const { rig } = evidence;
  const isRoot = rig.restPosition(path.joint).y < ROOT_HEIGHT * rig.height;
  return { path, isRoot, channels: isRoot ? rootChannels(evidence, path) : hipsChannels(evidence, path) };
}

export const takesAny = ({ ground, height, yaw }: MotionChannels): boolean => ground || height || yaw;

/** Whether a clip that goes nowhere was captured away from the origin, and would be shown beside its capsule. */
export function standsAside({ rig, ankles }: Evidence, { path }: Carrier): boolean {
  const rest = rig.restPosition(path.joint);
  return (
    ankles.length >= 2 &&
    path.positions.every((position) => groundDistance(position, rest) > BODY_REACH * rig.height)
  );
}

/** The joint that carries a clip's motion: a root that moves, or else the hips, whether they move or not. */
export function findCarrier(evidence: Evidence): Carrier {
  const carriers = evidence.chain.map((path) => asCarrier(evidence, path));
  const hips = last(carriers);
  const root = carriers.findLast(({ isRoot }) => isRoot);
  if (root && takesAny(root.channels)) {
    const isLeftBehind = travelOf(hips.path) - travelOf(root.path) > BODY_REACH * evidence.rig.height;
    if (!isLeftBehind) return root;
  }
  // Some rigs hang the pelvis from a centre of mass, which travels without its twist.
  const goesAlong = ({ isRoot, channels }: Carrier): boolean =>
    !isRoot && (['ground', 'height', 'yaw'] as const).every((key) => channels[key] === hips.channels[key]);
  return (takesAny(hips.channels) && carriers.find(goesAlong)) || hips;
}
