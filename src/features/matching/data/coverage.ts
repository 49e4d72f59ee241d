import { HORIZON, type Frames } from './frames.js';
import { forEachRun, IDLE, RUN, speedAt, TURN, WALK } from './kinds.js';
import { RATE } from './take.js';

/** Speeds in m/s, and how many seconds of takes go at them. */
export interface GaitCoverage {
  /** The slowest that it keeps up. */
  readonly from: number;
  /** The fastest that it keeps up. */
  readonly to: number;
  /** Without mirror images. */
  readonly seconds: number;
}

/** What a database's takes can do. Counts are without mirror images. */
export interface Coverage {
  /** Seconds of standing that are long enough to idle in. */
  readonly idle: number;
  /** Going ahead with a foot always down. Undefined if there is none. */
  readonly walk: GaitCoverage | undefined;
  /** Going ahead with flights between the steps. Undefined if there is none. */
  readonly run: GaitCoverage | undefined;
  /** Going to either side. Undefined if there is none. */
  readonly sideways: GaitCoverage | undefined;
  /** Going backward. Undefined if there is none. */
  readonly backward: GaitCoverage | undefined;
  /** How often it sets off from a stand. */
  readonly starts: number;
  /** How often it comes to a stand. */
  readonly stops: number;
  /** How often it turns by over 40° on the move, pivots included. */
  readonly turns: number;
  /** How often it turns back on the move, by over 130° within 1.6 s. */
  readonly pivots: number;
  /** How often it turns on the spot. */
  readonly turnsOnSpot: number;
}

// In m/s, for a body of the usual size.
const [STANDING, UNDER_WAY] = [0.3, 0.6];
/** A gait is kept up if its speed changes by less than this share, and its heading by this many radians, within the horizon. */
const [STEADY, STRAIGHT] = [0.2, 0.6];
/** In seconds. Less than this of a gait is a passing moment. */
const LEAST = 0.4;
/** In radians. */
const [CORNER, ABOUT_TURN] = [0.7, 2.3];

const ahead = /* @__PURE__ */ new Float64Array(3);

/** A frame at which a gait is kept up. `direction` is that of its travel, in radians to the left of its facing. */
export interface Pace {
  speed: number;
  direction: number;
  runs: boolean;
  /** How many frames it stands for. A cycle lasts for ever, so each of its frames counts for more. */
  weight: number;
}

/** The steady frames of the takes that `counts` passes. */
export function findPaces(frames: Frames, kinds: Uint8Array, counts: (take: number) => boolean): Pace[] {
  const paces: Pace[] = [];
  const stride = 4;
  for (let frame = 0; frame < frames.count; frame += stride) {
    if (!(kinds[frame] & (WALK | RUN)) || !counts(frames.takeOf[frame])) continue;
    const [x, z, yaw] = frames.lookAhead(frame, HORIZON, ahead);
    const speed = (Math.sqrt(x * x + z * z) * RATE) / HORIZON;
    const { loops, frames: count } = frames.takes[frames.takeOf[frame]];
    const isSteady = (at: number): boolean => Math.abs(speedAt(frames, at) / speed - 1) < STEADY;
    const isKeptUp =
      frames.left(frame) > HORIZON / 3 && isSteady(frame) && isSteady(frames.after(frame, HORIZON));
    if (Math.abs(yaw) > STRAIGHT || !(loops || isKeptUp)) continue;
    const weight = stride * (loops ? Math.max(RATE / count, 1) : 1);
    paces.push({ speed, direction: Math.atan2(x, z) - yaw / 2, runs: kinds[frame] === RUN, weight });
  }
  return paces;
}

export const lasts = (paces: readonly Pace[]): boolean =>
  paces.reduce((sum, { weight }) => sum + weight, 0) >= LEAST * RATE;

function describeGait(paces: Pace[]): GaitCoverage | undefined {
  if (!lasts(paces)) return undefined;
  const speeds = Float64Array.from(paces, ({ speed }) => speed).sort();
  const strays = Math.min(speeds.length >> 3, 4);
  const seconds = paces.reduce((sum, { weight }) => sum + weight / RATE, 0);
  return { from: speeds[strays], to: speeds[speeds.length - 1 - strays], seconds };
}

/** What the takes that `counts` passes cover. `size` is the skeleton's. */
export function survey(
  frames: Frames,
  kinds: Uint8Array,
  size: number,
  counts: (take: number) => boolean,
): Coverage {
  const total = { idle: 0, starts: 0, stops: 0, turns: 0, pivots: 0, turnsOnSpot: 0 };
  const turnOf = (frame: number): number => frames.lookAhead(frame, HORIZON, ahead)[2];
  frames.takes.forEach((take, index) => {
    if (!counts(index)) return;
    const [first, last] = [frames.starts[index], frames.starts[index] + take.frames];
    const count = (test: (frame: number) => boolean): number => {
      let runs = 0;
      forEachRun(first, last, test, () => runs++);
      return runs;
    };
    const speed = (frame: number): number => speedAt(frames, frame) / size;
    let [stood, moved] = [-1, false];
    for (let frame = first; frame < last; frame++) {
      if (kinds[frame] === IDLE) total.idle += 1 / RATE;
      if (speed(frame) < STANDING) stood = stood < 0 ? frame : stood;
      // A pivot passes through a stand too, but does not stay.
      const hasStood = stood >= 0 && (stood === first || frame - stood > RATE / 2);
      if (moved && stood >= 0 && (hasStood || frame === last - 1))
        [total.stops, moved] = [total.stops + 1, false];
      if (speed(frame) < UNDER_WAY) continue;
      if (hasStood) total.starts++;
      [stood, moved] = [-1, true];
    }
    const isMoving = (frame: number): boolean => speed(frame) > UNDER_WAY;
    total.turns += count((frame) => Math.abs(turnOf(frame)) > CORNER && !!(kinds[frame] & (WALK | RUN)));
    total.pivots += count((frame) => {
      const turn = turnOf(frame) + (frames.left(frame) > HORIZON ? turnOf(frames.after(frame, HORIZON)) : 0);
      return Math.abs(turn) > ABOUT_TURN && isMoving(frame) && isMoving(frames.after(frame, 2 * HORIZON));
    });
    total.turnsOnSpot += count((frame) => kinds[frame] === TURN && Math.abs(turnOf(frame)) > CORNER);
  });
  const paces = findPaces(frames, kinds, counts);
  const within = (from: number, to: number): Pace[] =>
    paces.filter(({ direction }) => Math.abs(direction) >= from && Math.abs(direction) < to);
  const forward = within(0, Math.PI / 4);
  return {
    ...total,
    walk: describeGait(forward.filter(({ runs }) => !runs)),
    run: describeGait(forward.filter(({ runs }) => runs)),
    sideways: describeGait(within(Math.PI / 3, (2 * Math.PI) / 3)),
    backward: describeGait(within((3 * Math.PI) / 4, Infinity)),
  };
}
