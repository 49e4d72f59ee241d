import { MathUtils, Vector3 } from 'three';
import type { Rig } from '../rig/rig.js';
import { startFacing } from './facing.js';
import type { Carrier, Evidence } from './find-carrier.js';
import { groundDistance, last, turnOf, type JointPath } from './joint-path.js';
import { addTurned } from './root-delta.js';
import type { Placement } from './root-motion.js';

// Lengths are shares of the rig's height.
/** Hips that stay this near an even line or arc are swaying about it. */
const WIDEST_SWAY = 0.1;
/** Hips that start farther than this from their rest position belong to a clip that was shifted. */
const FARTHEST_STANCE = 0.4;
/** About one stride, in seconds: the pelvis's twist averages out over it. */
const STRIDE = 1;
const WIDEST_TWIST = 0.2;
/** Feet that start this far above where they end, on the floor, are falling to it. */
const LEAST_DROP = 0.1;

const turned = ({ x, z }: Vector3, yaw: number): Vector3 => addTurned(new Vector3(), x, 0, z, yaw);

/** The turn since the start, without what swings to and fro within a stride. Both ends stay as they are. */
function steadyTurns(times: readonly number[], hips: JointPath, loops: boolean, travels: boolean): number[] {
  const duration = last(times);
  const even = times.map((time) => (turnOf(hips) * time) / duration);
  if (loops && duration < 2 * STRIDE) return even;
  const wobble = hips.headings.map((heading, key) => heading - hips.headings[0] - even[key]);
  const meanAround = (key: number, reach: number): number => {
    let [from, to, sum] = [key, key, wobble[key]];
    while (from > 0 && times[key] - times[from - 1] <= reach) sum += wobble[--from];
    while (to < times.length - 1 && times[to + 1] - times[key] <= reach) sum += wobble[++to];
    return sum / (to - from + 1);
  };
  // A walk starts and ends with its pelvis twisted, which is no part of its course in between.
  const [startTwist, endTwist] = [0, times.length - 1].map((key) =>
    travels ? MathUtils.clamp(meanAround(key, STRIDE), -WIDEST_TWIST, WIDEST_TWIST) : 0,
  );
  return times.map((time, key) => {
    const reach = Math.min(STRIDE / 2, time, duration - time);
    const steady = meanAround(key, reach) - MathUtils.lerp(startTwist, endTwist, time / duration);
    return even[key] + steady * (travels ? reach / (STRIDE / 2) : 1);
  });
}

/** Keeps the progress along the even line or arc between the ends, and leaves the sway about it behind. */
function removeSway(rig: Rig, times: readonly number[], points: Vector3[], turns: number[]): Vector3[] {
  // Walk the turns at unit speed, then turn and scale that trail so that it ends where the hips do.
  const trail = [new Vector3()];
  for (let key = 1; key < times.length; key++) {
    const heading = (turns[key] + turns[key - 1]) / 2;
    trail.push(addTurned(last(trail).clone(), 0, 0, times[key] - times[key - 1], heading));
  }
  const chord = last(points).clone().sub(points[0]);
  if (last(trail).length() < 0.2 * last(times) || chord.length() < WIDEST_SWAY * rig.height * 0.1)
    return points;
  const offset = Math.atan2(chord.x, chord.z) - Math.atan2(last(trail).x, last(trail).z);
  const speed = chord.length() / last(trail).length();

  const steadied = points.map((point, key) => {
    const onArc = turned(trail[key], offset).multiplyScalar(speed).add(points[0]);
    const tangent = addTurned(new Vector3(), 0, 0, 1, offset + turns[key]);
    return onArc.addScaledVector(tangent, point.clone().sub(onArc).dot(tangent));
  });
  const isSway = steadied.every(
    (point, key) => groundDistance(point, points[key]) < WIDEST_SWAY * rig.height,
  );
  return isSway ? steadied : points;
}

/**
 * For a clip that opens in the air and ends on the floor, how high its feet are until they touch down. Its hips would
 * leave the pose as high as it opens, and take the crouch of the landing out with the fall.
 */
function dropOf(rig: Rig, ankles: JointPath[]): number[] | undefined {
  if (ankles.length === 0) return undefined;
  const lifts = ankles[0].positions.map((_, key) =>
    Math.min(...ankles.map(({ joint, positions }) => positions[key].y - rig.restPosition(joint).y)),
  );
  const least = LEAST_DROP * rig.height;
  if (lifts[0] - last(lifts) < least || Math.abs(last(lifts)) > least) return undefined;
  const down = lifts.findIndex((lift) => lift <= last(lifts));
  return lifts.map((lift, key) => (key < down ? lift - last(lifts) : 0));
}

/** Where the character stands at each time, read from the joint that carries it. A `knownFacing` of 0 is guessed. */
export function carrierPlacements(
  rig: Rig,
  times: readonly number[],
  { path, isRoot, channels }: Carrier,
  head: JointPath | undefined,
  { name, loops, ankles }: Evidence,
  knownFacing: number,
): Placement[] {
  const { positions, headings } = path;
  let turns = times.map(() => 0);
  if (channels.yaw) {
    turns = isRoot
      ? headings.map((heading) => heading - headings[0])
      : steadyTurns(times, path, loops, channels.ground);
  }
  const facing =
    knownFacing || (isRoot ? headings[0] : startFacing(path, head, turns, channels.ground, name));

  // The carrier's place in the character's own frame. Hips keep the stance that they start in.
  const rest = rig.restPosition(path.joint);
  const isShifted = groundDistance(positions[0], turned(rest, facing)) > FARTHEST_STANCE * rig.height;
  const anchor = isRoot || isShifted ? rest : turned(positions[0], -facing);
  let points = positions.map((position, key) => turned(position, 0).sub(turned(anchor, facing + turns[key])));
  if (!channels.ground) points = points.map(() => points[0]);
  else if (!isRoot) points = removeSway(rig, times, points, turns);

  const floor = isRoot ? rest.y : positions[0].y;
  const heights = (isRoot ? undefined : dropOf(rig, ankles)) ?? positions.map(({ y }) => y - floor);
  return points.map((point, key) => ({
    position: point.clone().setY(channels.height ? heights[key] : 0),
    yaw: facing + turns[key],
  }));
}
