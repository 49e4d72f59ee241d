import type { Vector3 } from 'three';
import { forEachRun } from '../data/kinds.js';
import { RATE } from '../data/take.js';
import { around, quantile, smooth } from './series.js';
import type { Body, Sample } from './trace.js';

// In metres and m/s, for a body of the usual size.
/** A planted foot is no higher than this above the lowest that it gets within `NEARBY` frames, or than the second above the other's. */
const [LOW, UNEVEN] = [0.035, 0.09];
const NEARBY = 30;
/** It is slower than this, and this share of the body's speed. */
const [STILL, STILL_PER_SPEED] = [0.3, 0.25];
/** With no foot still, one that is this near the floor bears the body even so: at a run, and under the speed of a jog. */
const [TOUCHING, SCUFFING] = [0.012, 0.045];
export const JOG = 1.3;
/** In frames. A shorter lift is a tremor, and a shorter stance a scuff. */
const [SHORTEST_SWING, SHORTEST_STANCE] = [6, 3];
/** In frames: how slowly the floor of a capture rises and falls. */
const FLOOR_DEVIATION = 10;

export interface Contacts {
  /** For each foot, at each frame. */
  down: boolean[][];
  /** The height of the capture's floor at each frame. */
  floor: number[];
  /** For each foot, how far above that it is. */
  lifts: number[][];
}

/** How fast a point goes over the ground at each frame. */
export function speedsOf(path: readonly Vector3[]): number[] {
  return path.map((_, frame) => {
    const [from, to] = [Math.max(frame - 1, 0), Math.min(frame + 1, path.length - 1)];
    return (Math.hypot(path[to].x - path[from].x, path[to].z - path[from].z) * RATE) / (to - from);
  });
}

function tidy(down: boolean[]): void {
  const isInside = (start: number, end: number): boolean => start > 0 && end < down.length;
  for (const [value, shortest] of [
    [false, SHORTEST_SWING],
    [true, SHORTEST_STANCE],
  ] as const) {
    const flip = (start: number, end: number): unknown =>
      end - start < shortest && isInside(start, end) && down.fill(!value, start, end);
    forEachRun(0, down.length, (frame) => down[frame] === value, flip);
  }
}

/** Between stances, the floor goes straight from one to the next. */
function bridge(heights: number[], fallback: number): number[] {
  forEachRun(
    0,
    heights.length,
    (frame) => heights[frame] === Infinity,
    (start, end) => {
      const from = heights[start - 1] ?? heights[end] ?? fallback;
      const to = heights[end] ?? from;
      for (let frame = start; frame < end; frame++)
        heights[frame] = from + ((to - from) * (frame - start + 1)) / (end - start + 1);
    },
  );
  return heights;
}

/** Finds when each foot is planted, and from that where the floor is. */
export function findContacts({ build, skeleton: { size } }: Body, samples: readonly Sample[]): Contacts {
  const heights = build.legs.map(({ ankleHeight, ballHeight }, side) =>
    samples.map(({ ankles, balls }) => Math.min(ankles[side].y - ankleHeight, balls[side].y - ballHeight)),
  );
  const lower = heights[0].map((left, frame) => Math.min(left, heights[1][frame]));
  const lowest = lower.map((_, frame) => Math.min(...around(lower, frame, NEARBY)));
  const pace = speedsOf(samples.map(({ pelvis }) => pelvis));
  const speeds = [0, 1].map((side) => {
    const [ankle, ball] = (['ankles', 'balls'] as const).map((part) =>
      speedsOf(samples.map((sample) => sample[part][side])),
    );
    return ankle.map((speed, frame) => Math.min(speed, ball[frame]));
  });
  const down = heights.map((height, side) => {
    return height.map(
      (own, frame) =>
        own - Math.min(...around(height, frame, NEARBY)) < LOW * size &&
        own - lowest[frame] < UNEVEN * size &&
        speeds[side][frame] < STILL * size + STILL_PER_SPEED * pace[frame],
    );
  });
  down.forEach(tidy);
  const planted = lower.map((_, frame) =>
    Math.min(...heights.map((height, side) => (down[side][frame] ? height[frame] : Infinity))),
  );
  const floor = smooth(bridge(planted, quantile(lower, 0.1)), FLOOR_DEVIATION);
  // A walker's heel may still be sliding in as the other foot leaves, and a foot may scuff round in a turn.
  forEachRun(
    0,
    samples.length,
    (frame) => !down[0][frame] && !down[1][frame],
    (start, end) => {
      const rise = Math.max(...lower.slice(start, end).map((height, at) => height - floor[start + at]));
      const isSlow = Math.max(...pace.slice(start, end)) < JOG * size;
      if (isSlow ? rise > SCUFFING * size : rise > TOUCHING * size || end - start > SHORTEST_SWING) return;
      const travel = speeds.map((speed) => speed.slice(start, end).reduce((sum, own) => sum + own));
      down[Number(travel[1] < travel[0])].fill(true, start, end);
    },
  );
  return { down, floor, lifts: heights.map((height) => height.map((own, frame) => own - floor[frame])) };
}
