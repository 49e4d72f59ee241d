import type { Curve } from './curve.js';

/** Keys closer than this are one frame, in seconds: exporters round times to 32 bits. */
const SAME_TIME = 1e-5;
/** A step is two frames this far apart, in seconds. */
const STEP_WIDTH = 1e-7;
/** Curves are searched for detail at this spacing at least, and followed down to the next, in seconds. */
const WIDEST_CURVED_SPAN = 1 / 12;
const NARROWEST_CURVED_SPAN = 1 / 1000;
/** How far straight lines may stray from a curve: as a share of its range, or of a unit quaternion. */
const CURVE_TOLERANCE = 5e-5;

function strayFromLine(curve: Curve, from: number, to: number, share: number): number {
  const start = Array.from(curve.at(from));
  const end = Array.from(curve.at(to));
  const actual = Array.from(curve.at(from + (to - from) * share));
  const signToward = (values: number[]): number =>
    curve.isQuaternion && values.reduce((dot, value, axis) => dot + value * start[axis], 0) < 0 ? -1 : 1;
  const [endSign, actualSign] = [signToward(end), signToward(actual)];
  const line = start.map((value, axis) => value + (endSign * end[axis] - value) * share);
  const length = curve.isQuaternion ? Math.hypot(...line) : 1;
  return Math.max(...line.map((value, axis) => Math.abs(value / length - actualSign * actual[axis])));
}

function toleranceOf(curve: Curve, times: number[]): number {
  if (curve.isQuaternion) return CURVE_TOLERANCE;
  const first = Array.from(curve.at(times[0]));
  let reach = 0;
  for (const time of times) {
    const values = curve.at(time);
    first.forEach((value, axis) => (reach = Math.max(reach, Math.abs(values[axis] - value))));
  }
  // The floor keeps rounding noise in a flat curve from being followed.
  return Math.max(reach * CURVE_TOLERANCE, Math.hypot(...first) * 1e-6, 1e-9);
}

/** Halving, so that curves with the same keys share their frames. */
function followCurve(curve: Curve, keys: number[], out: Set<number>): void {
  const tolerance = toleranceOf(curve, subdivide(keys, WIDEST_CURVED_SPAN));
  const follow = (from: number, to: number): void => {
    if (to - from < 2 * NARROWEST_CURVED_SPAN) return;
    const strays = (share: number): boolean => strayFromLine(curve, from, to, share) > tolerance;
    // Uneven probes, so that no wave fits between them.
    if (to - from <= WIDEST_CURVED_SPAN && ![0.5, 0.21, 0.77].some(strays)) return;
    const middle = (from + to) / 2;
    out.add(middle);
    follow(from, middle);
    follow(middle, to);
  };
  for (let key = 1; key < keys.length; key++) follow(keys[key - 1], keys[key]);
}

/** Adds times, evenly, wherever two are more than `widest` apart. */
export function subdivide(times: readonly number[], widest: number): number[] {
  return times.flatMap((time, index) => {
    if (index === 0) return [time];
    const span = time - times[index - 1];
    const parts = Math.ceil(span / widest);
    return Array.from({ length: parts }, (_, part) => time - (span * (parts - 1 - part)) / parts);
  });
}

/**
 * The times, from `start` to `end`, at which whole poses reproduce every curve by linear interpolation:
 * each key, both sides of each step, and enough points along each curved span.
 */
export function findFrameTimes(curves: readonly Curve[], start: number, end: number): number[] {
  if (end <= start) return [start];
  const keyTimes = new Set<number>();
  const stepTimes = new Set<number>();
  for (const curve of curves) {
    const keys = Array.from(curve.keyTimes).filter((time) => time > start && time <= end);
    for (const time of keys) (curve.shape === 'step' ? stepTimes : keyTimes).add(time);
    if (curve.shape === 'curved') followCurve(curve, [start, ...keys, end], keyTimes);
  }

  const ascending = (times: Iterable<number>): number[] => [...new Set(times)].sort((a, b) => a - b);
  const times = [start];
  for (const time of ascending(keyTimes)) {
    if (time - times[times.length - 1] > SAME_TIME && end - time > SAME_TIME) times.push(time);
  }
  const steps = [...stepTimes].flatMap((time) => [Math.max(start, time - STEP_WIDTH), time]);
  return ascending([...times, ...steps, end]);
}
