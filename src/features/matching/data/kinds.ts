import { HORIZON, type Frames } from './frames.js';
import { RATE, SIGNALS, SPIN, VELOCITY_X, VELOCITY_Z } from './take.js';

// What a frame is good for. A search is told which kinds it may find, so that it can neither stick in a stand nor fidget.
/** It stands, and will for long. */
export const IDLE = 1;
/** It goes nowhere for now. */
export const PAUSE = 2;
/** It turns on the spot. */
export const TURN = 4;
/** It travels, always with a foot down. */
export const WALK = 8;
export const RUN = 16;
export const ANY_KIND = 31;

/** A body is still under this speed, in m/s for a usual one, and this turn, in rad/s. */
const [STILL, NOT_TURNING] = [0.15, 0.4];
/** A stand of this many seconds is an idle, until this many are left of it. */
const [SHORTEST_IDLE, IDLE_LEFT] = [8, 1.5];
/** It travels if it goes this far in `SOON` frames, in metres, and it turns if by this many radians within the horizon. */
const [SOON, TRAVELS, TURNS] = [20, 0.07, 0.3];
/** A turn is on the spot if it goes no farther than this within the horizon, in metres. */
const SPOT = 0.3;
/** A flight of this many frames makes a run of the second number before it, which are its run-up, and of the third after it. */
const [SHORTEST_FLIGHT, RUN_UP, STRIDE] = [2, 60, 20];

const ahead = /* @__PURE__ */ new Float64Array(3);

export function speedAt({ signals }: Frames, frame: number): number {
  return Math.sqrt(signals[frame * SIGNALS + VELOCITY_X] ** 2 + signals[frame * SIGNALS + VELOCITY_Z] ** 2);
}

/** Calls `visit` for each stretch from `from` up to `to` that passes `test`, with its first index and the one after its last. */
export function forEachRun(
  from: number,
  to: number,
  test: (index: number) => boolean,
  visit: (start: number, end: number) => void,
): void {
  for (let start = from, end = from; start < to; start = ++end) {
    while (end < to && test(end)) end++;
    if (end > start) visit(start, end);
  }
}

/** The kind of every frame. `size` is the skeleton's. */
export function classify(frames: Frames, size: number): Uint8Array {
  const kinds = new Uint8Array(frames.count);
  const reach = (frame: number, by: number): number => {
    frames.lookAhead(frame, by, ahead);
    return Math.sqrt(ahead[0] * ahead[0] + ahead[1] * ahead[1]) / size;
  };
  const isStill = (frame: number): boolean =>
    speedAt(frames, frame) < STILL * size &&
    Math.abs(frames.signal(frame, SPIN)) < NOT_TURNING &&
    frames.isDown(frame, 0) &&
    frames.isDown(frame, 1);
  const isFlying = (frame: number): boolean => !frames.isDown(frame, 0) && !frames.isDown(frame, 1);

  frames.takes.forEach(({ frames: count, loops }, index) => {
    const [first, last] = [frames.starts[index], frames.starts[index] + count];
    for (let frame = first; frame < last; frame++) {
      const travels = reach(frame, SOON) > TRAVELS || speedAt(frames, frame) > 2 * STILL * size;
      const isOnSpot = reach(frame, HORIZON) < SPOT && reach(frame, SOON) < SPOT / 2;
      const turns = Math.abs(frames.lookAhead(frame, HORIZON, ahead)[2]) > TURNS;
      kinds[frame] = isOnSpot && turns ? TURN : travels ? WALK : PAUSE;
    }
    forEachRun(first, last, isFlying, (start, end) => {
      if (end - start < SHORTEST_FLIGHT) return;
      const [from, to] = loops
        ? [first, last]
        : [Math.max(start - RUN_UP, first), Math.min(end + STRIDE, last)];
      for (let frame = from; frame < to; frame++) if (kinds[frame] === WALK) kinds[frame] = RUN;
    });
    forEachRun(first, last, isStill, (start, end) => {
      if (loops && end - start === count) kinds.fill(IDLE, start, end);
      else if (end - start >= SHORTEST_IDLE * RATE) kinds.fill(IDLE, start, end - IDLE_LEFT * RATE);
    });
  });
  return kinds;
}
