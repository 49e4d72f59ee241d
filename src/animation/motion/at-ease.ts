import { Box3, Vector3 } from 'three';
import type { Clip } from '../clip/clip.js';
import { tracePaths, type JointPath } from './joint-path.js';

const SAMPLES = 24;
/** In seconds. A shorter loop is a pose or a twitch. */
const SHORTEST = 0.7;
// In heights.
/** How far the liveliest joint may range. A T-pose does less, and a wave does more. */
const [LEAST_SWAY, MOST_SWAY] = [0.002, 0.3];
const MOST_SHUFFLE = 0.04;
/** How far the hips and the head may be above or below where they rest. */
const MOST_STOOP = 0.15;

/** Whether a clip is a loop in which the body stands on planted feet and only stirs, as it does in an idle. */
export function isAtEase({ rig, frames, duration, loops, motion }: Clip): boolean {
  const { hips, head, feet } = rig.anatomy;
  if (!loops || duration < SHORTEST || motion.source !== 'none' || feet.length === 0) return false;
  const times = Array.from({ length: SAMPLES }, (_, sample) => (sample * duration) / SAMPLES);
  const paths = tracePaths(rig, frames, times, [...rig.parents.keys()]);
  const rangeOf = ({ positions }: JointPath): number =>
    new Box3().setFromPoints(positions).getSize(new Vector3()).length() / rig.height;
  const keepsHeight = ({ joint, positions }: JointPath): boolean =>
    positions.every(({ y }) => Math.abs(y - rig.restPosition(joint).y) < MOST_STOOP * rig.height);
  const sway = Math.max(...paths.map(rangeOf));
  return (
    sway > LEAST_SWAY &&
    sway < MOST_SWAY &&
    feet.every(({ joints }) => rangeOf(paths[joints[0]]) < MOST_SHUFFLE) &&
    [hips, head].every((joint) => joint < 0 || keepsHeight(paths[joint]))
  );
}
