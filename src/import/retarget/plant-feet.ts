import { Vector3 } from 'three';
import type { Clip } from '../../animation/clip/clip.js';
import { UP, type Figure } from './figure.js';
import type { HumanoidPose } from './read-clip.js';

/** In leg lengths. A foot is down when it is within the first of its lowest, if that is within the second of the floor. */
const CONTACT_BAND = 0.03;
const HOVERING = 0.15;
/** In seconds. A correction that nothing holds dies away over the first while a foot is down, and the second in the air. */
const STANCE_MEMORY = 3;
const SWING_MEMORY = 0.08;

/** What a foot does from one frame to the next. */
interface FootStep {
  isDown: boolean;
  /** How much farther its contact point moves over the ground than the source's does. */
  slip: Vector3;
}

/** Solves for the offsets that best undo each step's slip and stay small: least squares, which is tridiagonal. */
function solve(steps: FootStep[], frameTime: number): Vector3[] {
  const weights = steps.map(({ isDown }) => ((isDown ? STANCE_MEMORY : SWING_MEMORY) / frameTime) ** 2);
  const pulls = steps.map(({ isDown, slip }, step) =>
    slip.clone().multiplyScalar(isDown ? weights[step] : 0),
  );
  const offsets: Vector3[] = [];
  const carries: number[] = [];
  for (let frame = 0; frame <= steps.length; frame++) {
    const [before, after] = [weights[frame - 1] ?? 0, weights[frame] ?? 0];
    const pivot = 1 + before + after - before * (carries[frame - 1] ?? 0);
    const sum = pulls[frame]?.clone() ?? new Vector3();
    if (frame > 0) sum.sub(pulls[frame - 1]).addScaledVector(offsets[frame - 1], before);
    offsets.push(sum.divideScalar(pivot));
    carries.push(after / pivot);
  }
  for (let frame = steps.length - 1; frame >= 0; frame--)
    offsets[frame].addScaledVector(offsets[frame + 1], carries[frame]);
  return offsets;
}

/**
 * How far to move a foot at each frame so that it slips no more than the source's. Feet and hips are not in
 * proportion to legs from one body to the next, so a copied pose rolls and twists over other points.
 */
function plantingOffsets(steps: FootStep[], frameTime: number, loops: boolean): Vector3[] {
  if (!loops) return solve(steps, frameTime);
  // The middle one of three laps, with what is left of the seam spread over it.
  const lap = solve([...steps, ...steps, ...steps], frameTime).slice(steps.length, 2 * steps.length + 1);
  const seam = lap[steps.length].clone().sub(lap[0]);
  return lap.map((offset, frame) => offset.addScaledVector(seam, 0.5 - frame / (steps.length || 1)));
}

/** How far to move one foot of the `copied` poses at each frame, in the character's own frame. */
export function footOffsets(
  clip: Clip,
  source: Figure,
  poses: HumanoidPose[],
  copied: Vector3[][],
  foot: number,
  ratio: number,
): Vector3[] {
  const parts = [2 * foot, 2 * foot + 1];
  const floors = parts.map((at) =>
    poses.reduce(
      (least, { bearings }) => Math.min(least, bearings[at].y),
      source.bearings[at].restHeight + HOVERING * source.legLength,
    ),
  );
  const gap = (frame: number, at: number): Vector3 =>
    copied[frame][at]
      .clone()
      .addScaledVector(poses[frame].bearings[at], -ratio)
      .setY(0)
      .applyAxisAngle(UP, poses[frame].motion.yaw);
  const steps = poses.slice(1).map((next, frame) => {
    const lifts = parts.map(
      (at, part) => (poses[frame].bearings[at].y + next.bearings[at].y) / 2 - floors[part],
    );
    const at = parts[lifts[0] < lifts[1] ? 0 : 1];
    return {
      isDown: Math.min(...lifts) < CONTACT_BAND * source.legLength,
      slip: gap(frame + 1, at).sub(gap(frame, at)),
    };
  });
  const isStraightLoop = clip.loops && !clip.motion.channels.yaw;
  return plantingOffsets(steps, clip.duration / (steps.length || 1), isStraightLoop).map((offset, frame) =>
    offset.applyAxisAngle(UP, -poses[frame].motion.yaw),
  );
}
