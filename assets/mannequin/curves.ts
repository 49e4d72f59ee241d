import { MathUtils } from 'three';

export const { clamp, lerp, degToRad: radians } = MathUtils;

/** Eases from 0 at `from` to 1 at `to`, whichever is greater. */
export function ease(x: number, from: number, to: number): number {
  return MathUtils.smoothstep((x - from) / (to - from), 0, 1);
}

/** A cosine of period 1 that peaks at `peak`. */
export function cycle(phase: number, peak = 0): number {
  return Math.cos(2 * Math.PI * (phase - peak));
}

/** A time, then the values at that time. */
export type Key = readonly number[];

/** A smooth curve through the keys. It never overshoots them, so two equal keys are an exact hold. */
export function spline(time: number, keys: readonly Key[]): number[] {
  const last = keys.length - 1;
  let i = 0;
  while (i < last - 1 && time > keys[i + 1][0]) i++;
  const span = keys[i + 1][0] - keys[i][0];
  const u = clamp((time - keys[i][0]) / span, 0, 1);

  const slope = (k: number, column: number): number => {
    if (k === 0 || k === last) return 0;
    const before = (keys[k][column] - keys[k - 1][column]) / (keys[k][0] - keys[k - 1][0]);
    const after = (keys[k + 1][column] - keys[k][column]) / (keys[k + 1][0] - keys[k][0]);
    return before * after > 0 ? (2 * before * after) / (before + after) : 0;
  };
  return keys[i].slice(1).map((start, index) => {
    const tangents = slope(i, index + 1) * (1 - u) - slope(i + 1, index + 1) * u;
    return lerp(start, keys[i + 1][index + 1], ease(u, 0, 1)) + span * u * (1 - u) * tangents;
  });
}

/** `spline` for one value, with its keys as `{ time: value }`. */
export function curve(time: number, keys: Record<number, number>): number {
  const pairs = Object.entries(keys).map(([at, value]) => [Number(at), value]);
  pairs.sort((a, b) => a[0] - b[0]);
  return spline(time, pairs)[0];
}
