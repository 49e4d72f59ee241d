import type { Vector3 } from 'three';
import { MathUtils } from 'three';
import { addTurned, type Clip } from '../../../core/index.js';
import { traceJoints } from '../trace-joints.js';

const SAMPLE_RATE = 120;
const MOST_SAMPLES = 2000;
// Lengths are shares of the rig's height, and speeds are heights per second.
/** A foot is down while one of its joints is this near that joint's lowest. */
const CONTACT_BAND = 0.007;
/** A joint's lowest counts as the floor only this near its height at rest. */
const FLOOR_BAND = 0.025;
const STILL = 0.25;
/** A briefer lift, in seconds, is a bounce within one stance. */
const SHORTEST_SWING = 0.08;

/** The time in which a foot is off the ground, in seconds of its clip. In a loop it may end past the clip's end. */
export interface Swing {
  start: number;
  end: number;
  /** Where the ankle comes down, in model space. */
  landing: Vector3;
}

/** The stretches of `flags` that are true, each as its first index and the one after its last. */
function runsOf(flags: readonly boolean[], loops: boolean): [number, number][] {
  const runs: [number, number][] = [];
  flags.forEach((flag, index) => {
    if (flag && !flags[index - 1]) runs.push([index, index]);
    if (flag) runs[runs.length - 1][1]++;
  });
  if (loops && runs.length > 1 && flags[0] && flags.at(-1)) runs[runs.length - 1][1] += runs.shift()![1];
  return runs;
}

/** When one foot is down in one clip, and where it lands. */
export class Stances {
  /** How high the ankle and the ball are when they bear on the ground, in model space. */
  readonly floors: number[];
  /** How far the clip holds the planted sole above the floor, or below it. */
  readonly hover: number;
  readonly swings: Swing[];
  /** Where the ankle is at the clip's start, in model space. */
  readonly home: Vector3;

  /** `joints` are the ankle and the ball. */
  constructor(
    private readonly clip: Clip,
    joints: readonly number[],
  ) {
    const { rig, duration, motion, loops } = clip;
    const spans = MathUtils.clamp(Math.ceil(duration * SAMPLE_RATE), 1, MOST_SAMPLES);
    const step = duration / spans;
    const paths = traceJoints(clip, joints, spans);
    const rests = joints.map((joint) => rig.restPosition(joint).y);
    const hovers = paths.map((path, part) => Math.min(...path.map(({ y }) => y)) - rests[part]);
    const isFloor = (hover: number): boolean => Math.abs(hover) < FLOOR_BAND * rig.height;
    this.floors = rests.map((rest, part) => rest + (isFloor(hovers[part]) ? hovers[part] : 0));
    this.home = paths[0][0];

    const fastest = Math.max(STILL * rig.height, 0.6 * motion.speed) * step;
    const isStill: boolean[] = [];
    const isLow = paths[0].slice(1).map((_, sample) => {
      const lifts = paths.map(
        (path, part) => Math.min(path[sample].y, path[sample + 1].y) - this.floors[part],
      );
      const path = paths[lifts.indexOf(Math.min(...lifts))];
      const { translation, yaw } = motion.between(sample * step, (sample + 1) * step);
      const { x, z } = path[sample + 1];
      isStill.push(addTurned(translation, x, 0, z, yaw).sub(path[sample]).setY(0).length() <= fastest);
      return Math.min(...lifts) < CONTACT_BAND * rig.height;
    });

    // A foot that skims the floor in mid-swing is low, but never still.
    const isUp = isLow.map(() => true);
    for (const [from, to] of runsOf(isLow, loops)) {
      const samples = Array.from({ length: to - from }, (_, index) => (from + index) % spans);
      if (samples.some((sample) => isStill[sample])) for (const sample of samples) isUp[sample] = false;
    }
    const soles = isUp
      .flatMap((up, sample) =>
        up ? [] : Math.min(...paths.map((path, part) => path[sample].y - rests[part])),
      )
      .sort((a, b) => a - b);
    const usual = soles.at(soles.length >> 1) ?? 0;
    this.hover = loops && isFloor(usual) ? usual : 0;
    this.swings = runsOf(isUp, loops)
      .filter(([from, to]) => (to - from) * step >= SHORTEST_SWING && to - from < spans)
      .map(([from, to]) => ({
        start: from * step,
        end: to * step,
        landing: paths[0][loops ? to % spans : to],
      }));
  }

  /** The swing that the foot is in at this time, if any. */
  swingAt(time: number): Swing | undefined {
    for (const swing of this.swings)
      if (this.unwrap(swing, time) < swing.end && this.unwrap(swing, time) >= swing.start) return swing;
    return undefined;
  }

  /** Seconds of clip until the swing is over, played forward or backward. */
  timeLeft(swing: Swing, time: number, forward: boolean): number {
    return forward ? swing.end - this.unwrap(swing, time) : this.unwrap(swing, time) - swing.start;
  }

  private unwrap({ start }: Swing, time: number): number {
    return time < start ? time + this.clip.duration : time;
  }
}

const known = /* @__PURE__ */ new WeakMap<Clip, Map<number, Stances>>();

/** Worked out once for each clip and foot. */
export function stancesOf(clip: Clip, joints: readonly number[]): Stances {
  let byFoot = known.get(clip);
  if (!byFoot) known.set(clip, (byFoot = new Map<number, Stances>()));
  const key = joints[0] * clip.rig.parents.length + joints[1];
  let stances = byFoot.get(key);
  if (!stances) byFoot.set(key, (stances = new Stances(clip, joints)));
  return stances;
}
