import { MathUtils, Vector3 } from 'three';
import type { Evidence } from './find-carrier.js';
import { last, type JointPath } from './joint-path.js';
import { addTurned, wrapAngle } from './root-delta.js';

const degrees = MathUtils.degToRad;
const STRAFE = /straf|side|left|right|diagonal/i;
const IDLE = /idle|idling|stand/i;
/** A head that strays farther than this from its mean heading is turning with the body. */
const WIDEST_GLANCE = degrees(70);
const TUMBLING = degrees(60);
/** A fighter's or a shooter's hips stand aside by as much, but the head does not. */
const LEAST_ASIDE = degrees(25);

const meanOf = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** How far an idle was captured facing aside, with its hips and its head alike. 0 for any other clip. */
export function idleFacing({ name, chain, ankles }: Evidence, head: JointPath | undefined): number {
  const hips = last(chain);
  if (!head || ankles.length < 2 || !IDLE.test(name) || STRAFE.test(name)) return 0;
  const [stance, look] = [hips, head].map(({ headings }) => meanOf(headings));
  const isSteady = hips.headings.every(
    (heading, key) => Math.abs(heading - stance) < degrees(45) && hips.tilts[key] < TUMBLING,
  );
  const isAside = [stance, look].every((heading) => Math.abs(wrapAngle(heading)) > LEAST_ASIDE);
  return isSteady && isAside && Math.abs(wrapAngle(look - stance)) < LEAST_ASIDE ? wrapAngle(stance) : 0;
}

/**
 * Which way the character faces at the start of a clip that its hips carry. The hips cannot say: in a
 * strafe they point almost along the travel. The head looks ahead, and travel is mostly authored along
 * an axis or a diagonal of the facing, which makes the rough answer exact.
 */
export function startFacing(
  hips: JointPath,
  head: JointPath | undefined,
  turns: number[],
  travels: boolean,
  name: string,
): number {
  const looks = (head ?? hips).headings.map((heading, key) => heading - turns[key]);
  // The mean says nothing of a body that spins or tumbles, so that is read from how it starts.
  const isSteady =
    looks.every((heading) => Math.abs(heading - meanOf(looks)) < WIDEST_GLANCE) &&
    hips.tilts.every((tilt) => tilt - hips.tilts[0] < TUMBLING);
  const startsAhead = [hips, head ?? hips].some(
    ({ headings }) => Math.abs(wrapAngle(headings[0])) < degrees(45),
  );
  if (!isSteady && startsAhead) return 0;
  const look = wrapAngle(isSteady ? meanOf(looks) : looks[0]);
  const rough = head && Math.abs(look) > degrees(45) ? look : 0;
  if (!travels) return rough;

  const course = new Vector3();
  for (let key = 1; key < turns.length; key++) {
    const step = hips.positions[key].clone().sub(hips.positions[key - 1]);
    addTurned(course, step.x, 0, step.z, -(turns[key] + turns[key - 1]) / 2);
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
