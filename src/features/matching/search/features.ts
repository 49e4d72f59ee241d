import { HORIZON, type Frames } from '../data/frames.js';
import { ANKLES, PELVIS, RATE, SIGNALS, SPIN, VELOCITY_X, VELOCITY_Z } from '../data/take.js';
import { FEATURES } from './search-index.js';

// A frame's features, in the frame of its root and for a body of the usual size, each times its weight. The weights are
// fixed: those taken from a database's own spread go wild when it has a few seconds of one gait.
//
//   | where the root will be: x z, three times | how it will face: x z, three times | pelvis velocity | bias | left foot | right foot |
//
// The path comes first since it rules out most rows. A foot is its ankle's position and then its velocity.

/** The frames ahead at which the path is compared, and the weights there of a metre and of the facing. */
export const AHEAD = [15, 30, HORIZON];
const [PLACE, FACING] = [
  [6, 4.5, 3],
  [2, 2.5, 2.5],
];
/** The weights of a metre between feet, and of a m/s between feet and between pelvises. */
const [FOOT, FOOT_SPEED, PELVIS_SPEED] = [5, 0.7, 1.2];
const [FACING_AT, PELVIS_AT, BIAS_AT, FEET_AT] = [6, 12, 15, 16];
/** The features that change sign in a mirror, after the feet are swapped. */
const SIDEWAYS = [0, 2, 4, 6, 8, 10, 12, 16, 19, 22, 25];

const ahead = /* @__PURE__ */ new Float64Array(3);

/** Writes one point of the path: x, z and yaw. */
export function writePath(out: Float32Array, point: number, place: Float64Array, size: number): void {
  out[2 * point] = (place[0] * PLACE[point]) / size;
  out[2 * point + 1] = (place[1] * PLACE[point]) / size;
  out[FACING_AT + 2 * point] = Math.sin(place[2]) * FACING[point];
  out[FACING_AT + 2 * point + 1] = Math.cos(place[2]) * FACING[point];
}

/** `bias` is added to the cost of cutting to the frame. */
export function writeFeatures(
  out: Float32Array,
  frames: Frames,
  frame: number,
  size: number,
  bias: number,
): void {
  const { signals } = frames;
  for (let point = 0; point < AHEAD.length; point++)
    writePath(out, point, frames.lookAhead(frame, AHEAD[point], ahead), size);
  const at = frame * SIGNALS;
  const [before, after] = [frames.after(frame, -1) * SIGNALS, frames.after(frame, 1) * SIGNALS];
  const rate = before === at || after === at ? RATE : RATE / 2;
  for (let part = 0; part < 3; part++) {
    const from = part === 0 ? PELVIS : ANKLES + 3 * (part - 1);
    const to = part === 0 ? PELVIS_AT : FEET_AT + 6 * part - 3;
    const weight = (part === 0 ? PELVIS_SPEED : FOOT_SPEED) / size;
    // Over the ground, so that a planted foot has none.
    const carriedX = signals[at + VELOCITY_X] + signals[at + SPIN] * signals[at + from + 2];
    const carriedZ = signals[at + VELOCITY_Z] - signals[at + SPIN] * signals[at + from];
    for (let axis = 0; axis < 3; axis++) {
      const own = (signals[after + from + axis] - signals[before + from + axis]) * rate;
      out[to + axis] = (own + (axis === 0 ? carriedX : axis === 2 ? carriedZ : 0)) * weight;
      if (part > 0) out[to - 3 + axis] = (signals[at + from + axis] * FOOT) / size;
    }
  }
  out[BIAS_AT] = Math.sqrt(bias);
}

/** Makes a row into the features of what is playing, which no cut has to be paid for. */
export function dropBias(features: Float32Array): void {
  features[BIAS_AT] = 0;
}

/** Turns features left for right. A mirrored query finds the mirrored frames, which so need no rows. */
export function mirrorFeatures(features: Float32Array): void {
  for (let at = FEET_AT; at < FEET_AT + 6; at++) {
    const left = features[at];
    features[at] = features[at + 6];
    features[at + 6] = left;
  }
  for (let index = 0; index < SIDEWAYS.length; index++) features[SIDEWAYS[index]] *= -1;
}

export function costBetween(a: Float32Array, b: Float32Array): number {
  let cost = 0;
  for (let at = 0; at < FEATURES; at++) cost += (a[at] - b[at]) ** 2;
  return cost;
}
