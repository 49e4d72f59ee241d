import { MathUtils, Vector3 } from 'three';
import type { Clip } from '../../../core/index.js';
import type { Build, Footprint, LegBuild } from './build.js';

const SAMPLES = 96;
/** The entries of a table, for the stance and again for the swing. */
const ENTRIES = 24;
/** A foot is down while it is this near its lowest, as a share of the leg's length. */
const CONTACT_BAND = 0.02;
/** A gait whose feet are down for more than this share of a stride is a walk, and then has at least `WALK_DUTY`. */
const WALKS_ABOVE = 0.42;
export const WALK_DUTY = 0.57;
/** People break into a run at about this Froude number. A slower gait is a walk, however its feet were keyed. */
export const RUNS_ABOVE = 0.45;
/** A gait may hold its hips this far ahead of the capsule, and set its feet this much wider, as shares of the leg. */
const USUAL_LEAD = 0.12;
const USUAL_SPLAY = 0.06;
const [LEAST_DUTY, MOST_DUTY] = [0.12, 0.65];
/** The peak of a swing's speed over its mean: the most that is kept, and that of a smoothstep. */
const [MOST_WHIP, PLAIN_WHIP] = [2, 1.5];

/** Reads a table at a place from 0 to 2: the stance runs to 1, and the swing from there. */
export function lookUp(table: Float64Array, place: number): number {
  const at = place * ENTRIES;
  const index = Math.min(Math.floor(at), 2 * ENTRIES - 1);
  return table[index] + (table[index + 1] - table[index]) * (at - index);
}

/** Speed for a leg's length: bodies of any size move alike at the same number. */
export const froudeNumber = (speed: number, legLength: number): number => (speed * speed) / (9.8 * legLength);

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The shape of one foot's stride in one gait, apart from its length and its timing. */
export class FootCycle {
  /** The share of the stride for which it is down. */
  readonly duty: number;
  /** Where it is in mid-stance and which way it points, in model space. */
  readonly x: number;
  readonly z: number;
  readonly yaw: number;
  /** For `lookUp`. `travel` is the share of the way over the ground from one footprint to the next. */
  readonly pitch: Float64Array;
  readonly lift: Float64Array;
  readonly travel: Float64Array;

  /** `side` is 0 for the left foot and 1 for the right. */
  constructor(clip: Clip, leg: LegBuild, side: number) {
    const prints = Array.from({ length: SAMPLES + 1 }, (_, sample) =>
      clip.readPose(clip.timeOfStep(side + (2 * sample) / SAMPLES), (pose) => leg.readFootprint(pose)),
    );
    const lifts = prints.slice(0, MOST_DUTY * SAMPLES).map(({ lift }) => lift);
    const lowest = Math.min(...lifts);
    const floor = Math.max(lowest, 0);
    const off = lifts.findLastIndex((lift) => lift < floor + CONTACT_BAND * leg.length);
    this.duty = Math.max((off + 0.5) / SAMPLES, LEAST_DUTY);
    const stance = prints.slice(0, Math.round(this.duty * SAMPLES) + 1);
    this.x = mean(stance.map(({ x }) => x));
    this.z = mean(stance.map(({ z }) => z));
    this.yaw = mean(stance.map(({ yaw }) => yaw));

    const { velocity, speed } = clip.motion;
    const stride = 2 * speed * stepTimeOf(clip);
    const along = ({ x, z }: Footprint, sample: number): number =>
      (x * velocity.x + z * velocity.z) / speed + (stride * sample) / SAMPLES;
    this.pitch = this.tabulate(prints.map(({ pitch }) => pitch));
    this.lift = this.tabulate(prints.map(({ lift }) => Math.max(lift - floor, 0)));
    this.travel = this.tabulate(prints.map(along));
    this.closeEnds();
    this.evenOut();
  }

  private tabulate(samples: number[]): Float64Array {
    return Float64Array.from({ length: 2 * ENTRIES + 1 }, (_, entry) => {
      const place = entry / ENTRIES;
      const at = SAMPLES * (place < 1 ? place * this.duty : MathUtils.lerp(this.duty, 1, place - 1));
      const index = Math.min(Math.floor(at), SAMPLES - 1);
      return MathUtils.lerp(samples[index], samples[index + 1], at - index);
    });
  }

  /** A swing must leave and meet the floor exactly, and never go back. */
  private closeEnds(): void {
    const { lift, travel } = this;
    const [from, to] = [travel[ENTRIES], travel[2 * ENTRIES]];
    const [firstLift, lastLift] = [lift[ENTRIES], lift[2 * ENTRIES]];
    for (let entry = 0; entry <= 2 * ENTRIES; entry++) {
      const share = Math.max(entry / ENTRIES - 1, 0);
      const covered = to > from ? (travel[entry] - from) / (to - from) : share;
      travel[entry] = share > 0 ? MathUtils.clamp(covered, travel[entry - 1], 1) : 0;
      lift[entry] = share > 0 ? Math.max(lift[entry] - MathUtils.lerp(firstLift, lastLift, share), 0) : 0;
    }
  }

  /** A cartoon's foot hangs behind and then whips forward. That would be held back as a pop, and land late. */
  private evenOut(): void {
    const swing = this.travel.subarray(ENTRIES);
    const whip = ENTRIES * Math.max(...swing.subarray(1).map((next, entry) => next - swing[entry]));
    if (whip <= MOST_WHIP) return;
    const share = (whip - MOST_WHIP) / (whip - PLAIN_WHIP);
    swing.set(swing.map((own, entry) => MathUtils.lerp(own, MathUtils.smoothstep(entry, 0, ENTRIES), share)));
  }
}

/** In seconds. A cycle may hold several strides. */
function stepTimeOf(clip: Clip): number {
  let steps = 2;
  while (steps < 64 && Math.abs(clip.timeOfStep(steps + 0.5) - clip.timeOfStep(0.5)) > 1e-6) steps += 2;
  return clip.duration / steps;
}

/** What a cycle that travels says about walking or running. */
export class Gait {
  readonly speed: number;
  /** In radians from ahead, to the left. */
  readonly direction: number;
  /** Of one step, in metres. */
  readonly stepLength: number;
  readonly duty: number;
  readonly isWalk: boolean;
  /** How much wider than the hips it sets its feet, beyond the usual, as a share of the leg's length. */
  readonly splay: number;
  /** How much farther ahead of the capsule than is usual it holds the body, in metres. */
  readonly lead: number;
  readonly feet: readonly FootCycle[];

  constructor(
    readonly clip: Clip,
    { legs, legLength }: Build,
  ) {
    const { speed, velocity } = clip.motion;
    this.speed = speed;
    this.direction = Math.atan2(velocity.x, velocity.z);
    this.stepLength = speed * stepTimeOf(clip);
    this.feet = legs.map((leg, side) => new FootCycle(clip, leg, side));
    const hips = legs.map(({ hip }) => clip.rig.restPosition(hip).x);
    const width = Math.abs(this.feet[0].x - this.feet[1].x) - Math.abs(hips[0] - hips[1]);
    this.splay = Math.max(width / legLength - USUAL_SPLAY, 0);
    const hipsAt = (phase: number): number =>
      clip.readPose(clip.timeOfStep(phase), (pose) =>
        mean(legs.map(({ hip }) => pose.getPosition(hip, new Vector3()).z)),
      );
    const lead = mean([0, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 1.75].map(hipsAt));
    this.lead = lead - MathUtils.clamp(lead, -USUAL_LEAD * legLength, USUAL_LEAD * legLength);
    const duty = mean(this.feet.map((foot) => foot.duty));
    this.isWalk = duty > WALKS_ABOVE || froudeNumber(speed, legLength) < RUNS_ABOVE;
    this.duty = this.isWalk ? Math.max(duty, WALK_DUTY) : duty;
  }
}

const known = /* @__PURE__ */ new WeakMap<Clip, Gait>();

/** Worked out once for each clip. */
export function gaitOf(clip: Clip, build: Build): Gait {
  let gait = known.get(clip);
  if (!gait) known.set(clip, (gait = new Gait(clip, build)));
  return gait;
}
