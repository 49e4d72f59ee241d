import { MathUtils, Quaternion, Vector3 } from 'three';
import { UP, type Proportions } from './proportions.js';
import type { HumanoidPose } from './read-clip.js';

// Feet and hips are not in proportion to legs from one body to the next, so a copied pose rolls and twists
// over other points than the source's, and slips. Swinging each leg a little at the hip undoes that.

/** A leg is swung by no more than this, so that the pose stays the author's. */
const WIDEST_SWING = MathUtils.degToRad(8.5);
/** In leg lengths. How near its lowest point a foot counts as down, and how near the floor that point must be. */
const CONTACT_BAND = 0.03;
const HOVERING = 0.15;
/** In seconds. The floor of a capture is uneven, so it is the lowest that the foot gets within this time. */
const FLOOR_WINDOW = 0.6;
/** In seconds. How long an offset takes to die away while a foot is down, and while it is in the air. */
const STANCE_MEMORY = 6;
const SWING_MEMORY = 0.08;
const REBALANCES = 6;

/** What a foot does from one frame to the next. */
interface FootStep {
  seconds: number;
  isDown: boolean;
  /** How much farther its contact point moves over the ground than the source's does. */
  slip: Vector3;
}

/** The offsets that best undo each slip and stay small, as `costs` weighs that: tridiagonal least squares. */
function solve(steps: FootStep[], costs: number[]): Vector3[] {
  const weights = steps.map(({ isDown, seconds }) => (isDown ? STANCE_MEMORY : SWING_MEMORY) ** 2 / seconds);
  const pulls = steps.map(({ isDown, slip }, step) =>
    slip.clone().multiplyScalar(isDown ? weights[step] : 0),
  );
  const offsets: Vector3[] = [];
  const carries: number[] = [];
  costs.forEach((cost, frame) => {
    const [before, after] = [weights[frame - 1] ?? 0, weights[frame] ?? 0];
    const pivot = cost + before + after - before * (carries[frame - 1] ?? 0);
    const sum = pulls[frame]?.clone() ?? new Vector3();
    if (frame > 0) sum.sub(pulls[frame - 1]).addScaledVector(offsets[frame - 1], before);
    offsets.push(sum.divideScalar(pivot));
    carries.push(after / pivot);
  });
  for (let frame = steps.length - 1; frame >= 0; frame--)
    offsets[frame].addScaledVector(offsets[frame + 1], carries[frame]);
  return offsets;
}

/** Raises the cost of offsets that the leg cannot reach, so that the solver shifts the whole stance instead. */
function solveWithin(steps: FootStep[], reach: number): Vector3[] {
  let costs = [...steps.map(({ seconds }) => seconds), steps.at(-1)?.seconds ?? 1];
  let offsets = solve(steps, costs);
  for (let pass = 0; pass < REBALANCES && offsets.some((offset) => offset.length() > reach); pass++) {
    costs = costs.map((cost, frame) => cost * MathUtils.clamp(offsets[frame].length() / reach, 1, 1.5) ** 3);
    offsets = solve(steps, costs);
  }
  return offsets;
}

/** Takes the middle one of three laps, and spreads the gap between its ends over it so that it loops. */
function solveLoop(steps: FootStep[], reach: number): Vector3[] {
  const lap = solveWithin([...steps, ...steps, ...steps], reach).slice(steps.length, 2 * steps.length + 1);
  const seam = lap[steps.length].clone().sub(lap[0]);
  return lap.map((offset, frame) => offset.addScaledVector(seam, 0.5 - frame / (steps.length || 1)));
}

/** For each frame, the values of the frames within the floor's window of it. */
function* windows(poses: HumanoidPose[], values: number[]): Generator<number[]> {
  let [from, to] = [0, 0];
  for (const { time } of poses) {
    while (poses[from].time < time - FLOOR_WINDOW) from++;
    while (to < poses.length && poses[to].time <= time + FLOOR_WINDOW) to++;
    yield values.slice(from, to);
  }
}

const lowestNear = (poses: HumanoidPose[], heights: number[]): number[] =>
  Array.from(windows(poses, heights), (near) => Math.min(...near));

/** How high a bearing of the source is above its floor, at each frame. */
function liftsOf(poses: HumanoidPose[], { bearings, legLength }: Proportions, at: number): number[] {
  const heights = poses.map((pose) => pose.bearings[at].y);
  const highest = bearings[at].restHeight + HOVERING * legLength;
  return lowestNear(poses, heights).map((floor, frame) => heights[frame] - Math.min(floor, highest));
}

/** The clearances of a capture that never leaves the ground, without the height of its uneven floor. */
export function levelled(poses: HumanoidPose[], clearances: number[], { legLength }: Proportions): number[] {
  const floors = lowestNear(poses, clearances);
  if (floors.some((floor) => floor > HOVERING * legLength)) return clearances;
  const smooth = Array.from(
    windows(poses, floors),
    (near) => near.reduce((sum, floor) => sum + floor) / near.length,
  );
  return clearances.map((clearance, frame) => clearance - Math.max(0, smooth[frame]));
}

/** A clip that has been copied to another body, bone for bone. */
export interface Copy {
  source: Proportions;
  poses: HumanoidPose[];
  /** The copy's bearings, at each frame. */
  bearings: Vector3[][];
  /** Its leg length over the source's. */
  ratio: number;
  loops: boolean;
}

/** How far to move one foot at each frame, in the character's own frame. */
export function footOffsets({ source, poses, bearings, ratio, loops }: Copy, foot: number): Vector3[] {
  const [heel, ball] = [2 * foot, 2 * foot + 1].map((at) => liftsOf(poses, source, at));
  const gap = (frame: number, at: number): Vector3 =>
    bearings[frame][at]
      .clone()
      .addScaledVector(poses[frame].bearings[at], -ratio)
      .setY(0)
      .applyAxisAngle(UP, poses[frame].motion.yaw);
  const steps = poses.slice(1).map(({ time }, frame): FootStep => {
    const lifts = [heel, ball].map((lift) => (lift[frame] + lift[frame + 1]) / 2);
    const at = 2 * foot + (lifts[0] < lifts[1] ? 0 : 1);
    return {
      seconds: time - poses[frame].time,
      isDown: Math.min(...lifts) < CONTACT_BAND * source.legLength,
      slip: gap(frame + 1, at).sub(gap(frame, at)),
    };
  });
  const reach = 0.75 * WIDEST_SWING * ratio * source.legLength;
  return (loops ? solveLoop : solveWithin)(steps, reach).map((offset, frame) =>
    offset.applyAxisAngle(UP, -poses[frame].motion.yaw),
  );
}

/** The turn that moves the end of a leg over the ground by `offset`, as nearly as it may. */
export function swingOf(leg: Vector3, offset: Vector3): Quaternion {
  const wanted = leg.clone().add(offset);
  const aim = wanted.clone();
  for (let pass = 0; pass < 3; pass++) aim.setLength(leg.length()).setX(wanted.x).setZ(wanted.z);
  const swing = new Quaternion().setFromUnitVectors(leg.clone().normalize(), aim.normalize());
  return new Quaternion().rotateTowards(swing, WIDEST_SWING);
}
