import { MathUtils, Vector3 } from 'three';
import type { Rig } from '../rig/rig.js';
import type { Carrier, Evidence } from './find-carrier.js';
import { groundDistance, last, turnOf, type JointPath } from './joint-path.js';
import { addTurned, wrapAngle } from './root-delta.js';
import type { Placement } from './root-motion.js';

// Lengths are shares of the rig's height.
/** Hips that stay this near an even line or arc are swaying about it. */
const WIDEST_SWAY = 0.1;
/** Hips that start farther than this from their rest position belong to a clip that was shifted. */
const FARTHEST_STANCE = 0.4;
/** About one stride, in seconds: the pelvis's twist averages out over it. */
const STRIDE = 1;
const WIDEST_TWIST = 0.2;
const STRAFE = /straf|side|left|right|diagonal/i;
const degrees = MathUtils.degToRad;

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

/**
 * Which way the character faces at the start of a clip that its hips carry. The hips cannot say: in a
 * strafe they point almost along the travel. The head looks ahead, and travel is mostly authored along
 * an axis or a diagonal of the facing, which makes the rough answer exact.
 */
function startFacing(
  hips: JointPath,
  head: JointPath | undefined,
  turns: number[],
  travels: boolean,
  name: string,
): number {
  const looks = (head ?? hips).headings.map((heading, key) => heading - turns[key]);
  const look = wrapAngle(looks.reduce((sum, heading) => sum + heading, 0) / looks.length);
  const rough = head && Math.abs(look) > degrees(45) ? look : 0;
  if (!travels) return rough;

  const course = new Vector3();
  for (let key = 1; key < turns.length; key++) {
    const step = hips.positions[key].clone().sub(hips.positions[key - 1]);
    course.add(turned(step, -(turns[key] + turns[key - 1]) / 2));
  }
  const direction = Math.atan2(course.x, course.z);
  const offGrid = (angle: number, grid: number): number => angle - grid * Math.round(angle / grid);
  const isAlongAxis = Math.abs(offGrid(direction, degrees(90))) < degrees(1);
  const isStrafe = STRAFE.test(name) && !/turn/i.test(name);
  if (isStrafe ? Math.abs(look) < degrees(100) : isAlongAxis && Math.abs(look) < degrees(86)) return 0;
  const miss = offGrid(direction - look, degrees(45));
  if (Math.abs(miss) > degrees(12)) return rough;
  const exact = wrapAngle(look + miss);
  return Math.abs(exact) < degrees(1) ? 0 : exact;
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

/** Where the character stands at each time, read from the joint that carries it. */
export function carrierPlacements(
  rig: Rig,
  times: readonly number[],
  { path, isRoot, channels }: Carrier,
  head: JointPath | undefined,
  { name, loops }: Evidence,
): Placement[] {
  const { positions, headings } = path;
  let turns = times.map(() => 0);
  if (channels.yaw) {
    turns = isRoot
      ? headings.map((heading) => heading - headings[0])
      : steadyTurns(times, path, loops, channels.ground);
  }
  const facing = isRoot ? headings[0] : startFacing(path, head, turns, channels.ground, name);

  // The carrier's place in the character's own frame. Hips keep the stance that they start in.
  const rest = rig.restPosition(path.joint);
  const isShifted = groundDistance(positions[0], turned(rest, facing)) > FARTHEST_STANCE * rig.height;
  const anchor = isRoot || isShifted ? rest : turned(positions[0], -facing);
  let points = positions.map((position, key) => turned(position, 0).sub(turned(anchor, facing + turns[key])));
  if (!channels.ground) points = points.map(() => points[0]);
  else if (!isRoot) points = removeSway(rig, times, points, turns);

  const floor = isRoot ? rest.y : positions[0].y;
  return points.map((point, key) => ({
    position: point.clone().setY(channels.height ? positions[key].y - floor : 0),
    yaw: facing + turns[key],
  }));
}
