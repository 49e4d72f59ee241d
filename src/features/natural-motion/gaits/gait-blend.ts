import { MathUtils } from 'three';
import { wrapAngle, type Locomotion } from '../../../core/index.js';
import { closedShare } from '../../ik/index.js';
import type { MotionState } from '../state.js';
import { Footprint, type Build } from './build.js';
import { froudeNumber, gaitOf, RUNS_ABOVE, WALK_DUTY, type Gait } from './gait.js';

// In radians.
/** Gaits whose directions are within this go the same way. */
const SAME_WAY = 0.26;
/** The hips turn no farther from the chest. The feet make up the rest. */
const MOST_LEG_YAW = 1.15;
/** What counts against playing a gait backward, and for the way that is playing now. */
const [REVERSAL_COST, LOYALTY] = [0.5, 0.2];
/** What counts against gaits that are too slow or too fast, for each factor of e beyond `PACE_RANGE`. */
const [PACE_COST, PACE_RANGE] = [2.5, 1.5];
/** What counts against a side step's splay for each leg's length a second, so that a brisk strafe turns the hips instead. */
const SPLAY_COST = 6;
/** A walk lengthens its stride up to this multiple of its speed before a run is mixed in. */
const BRISK_WALK = 1.35;
/** A step's length goes with the speed to this power, as people's does: below a gait's own speed, and above it. */
const [SHORTENING, LENGTHENING] = [0.62, 0.4];
/** No gait is played slower than this share of its own cadence. */
const SLOWEST_PACE = 0.7;
/** A stance may be this much longer than its clip's, up to this many lengths of the leg. */
const [SWEEP_SLACK, LONGEST_SWEEP] = [1.08, 1];
/** A walk's own stance may be longer, up to this. One that is longer still was keyed with legs that stretch or slide. */
const LONGEST_KEYED_SWEEP = 1.2;
/** A gait that is played backward takes steps of this share of their length. */
const BACKING = 0.85;
/** How quickly one gait gives way to another, per second. */
const SHARPNESS = 14;
const LEAST_VIGOUR = 0.35;
const FAINTEST = 1e-3;

interface Member {
  readonly gait: Gait;
  readonly share: { weight: number };
  wanted: number;
}

/** Chooses among the gaits of one `locomotion` node, and tells how long and how quick the steps of that blend are. */
export class GaitBlend {
  readonly members: readonly Member[];
  /** Where each foot stands in the idle. */
  readonly stance: readonly Footprint[];
  private readonly hasWalk: boolean;
  /** The gaits that go each way, slowest first. */
  private readonly ways: Member[][] = [];

  constructor(
    { gaits, idle }: Locomotion,
    private readonly build: Build,
    private readonly state: MotionState,
  ) {
    this.members = gaits.map((clip) => ({
      gait: gaitOf(clip, build),
      share: state.shareOf(clip.name),
      wanted: 0,
    }));
    for (const member of this.members.toSorted((a, b) => a.gait.speed - b.gait.speed)) {
      const way = this.ways.find(
        ([{ gait }]) => Math.abs(wrapAngle(gait.direction - member.gait.direction)) < SAME_WAY,
      );
      if (way) way.push(member);
      else this.ways.push([member]);
    }
    this.hasWalk = this.members.some(({ gait }) => gait.isWalk);
    this.stance = build.legs.map((leg) => {
      if (idle) return idle.readPose(0, (pose) => leg.readFootprint(pose));
      const { x, z } = gaits[0].rig.restPosition(leg.ankle);
      return Object.assign(new Footprint(), { x, z });
    });
  }

  /** How far the blend holds the body too far ahead of the capsule, in metres. */
  get lead(): number {
    let lead = 0;
    for (let index = 0; index < this.members.length; index++)
      lead += this.members[index].share.weight * this.members[index].gait.lead;
    return lead;
  }

  /** The most of the pose that the gaits take. With no walk, a sprinter's arms and crouch would not do for a stroll. */
  get vigour(): number {
    if (this.hasWalk) return 1;
    return MathUtils.lerp(
      LEAST_VIGOUR,
      1,
      MathUtils.smoothstep(this.state.gaitSpeed / this.ways[0][0].gait.speed, 0.1, 0.75),
    );
  }

  /** Moves the gaits' weights toward those that suit the speed and the direction. They sum to 1. */
  update(dt: number): void {
    const { members } = this;
    this.spreadOver(this.chooseWay());
    let total = 0;
    for (let index = 0; index < members.length; index++) {
      const { share, wanted } = members[index];
      share.weight += (wanted - share.weight) * (this.state.gaitWeight > 0 ? closedShare(SHARPNESS, dt) : 1);
      if (wanted === 0 && share.weight < FAINTEST) share.weight = 0;
      total += share.weight;
    }
    for (let index = 0; index < members.length; index++) members[index].share.weight /= total;
    this.measureSteps();
  }

  private chooseWay(): Member[] {
    const { ways, state } = this;
    const wasReversed = state.wantsReversal;
    let best = ways[0];
    let least = Infinity;
    for (let index = 0; index < 2 * ways.length; index++) {
      const way = ways[index >> 1];
      const isReversed = (index & 1) === 1;
      const miss = wrapAngle(state.gaitDirection - way[0].gait.direction + (isReversed ? Math.PI : 0));
      const slowest = way[0].gait.isWalk ? 0 : way[0].gait.speed;
      const speed = Math.max(state.gaitSpeed, 0.01);
      const stretch = Math.max(slowest / speed, speed / way[way.length - 1].gait.speed, PACE_RANGE);
      let playing = 0;
      for (let rank = 0; rank < way.length; rank++) playing += way[rank].share.weight;
      const cost =
        Math.abs(miss) +
        (isReversed ? REVERSAL_COST : 0) +
        SPLAY_COST * way[0].gait.splay * (speed / this.build.legLength) +
        PACE_COST * Math.log(stretch / PACE_RANGE) -
        (isReversed === wasReversed ? LOYALTY * playing : 0);
      if (cost >= least) continue;
      least = cost;
      best = way;
      state.wantsReversal = isReversed;
      state.legYaw = MathUtils.clamp(miss, -MOST_LEG_YAW, MOST_LEG_YAW);
    }
    return best;
  }

  private spreadOver(way: Member[]): void {
    const speed = this.state.gaitSpeed;
    for (let index = 0; index < this.members.length; index++) this.members[index].wanted = 0;
    let rank = 0;
    while (rank < way.length - 1 && way[rank].gait.speed < speed) rank++;
    const faster = way[rank];
    faster.wanted = 1;
    if (rank === 0) return;
    const slower = way[rank - 1];
    const breaksIntoRun = slower.gait.isWalk && !faster.gait.isWalk;
    const top = faster.gait.speed;
    const from = Math.min(
      slower.gait.speed * (breaksIntoRun ? BRISK_WALK : 1),
      (slower.gait.speed + top) / 2,
    );
    const along = top > from ? MathUtils.clamp((speed - from) / (top - from), 0, 1) : 1;
    // Half a walk and half a run is neither, so that part is passed quickly.
    faster.wanted = breaksIntoRun ? 1 - (1 - along) ** 3 : along;
    slower.wanted = 1 - faster.wanted;
  }

  private measureSteps(): void {
    const { members, state } = this;
    const { legLength } = this.build;
    let cadence = 0;
    state.blendDuty = state.blendSweep = 0;
    for (let index = 0; index < members.length; index++) {
      const { gait, share } = members[index];
      if (share.weight === 0) continue;
      const ratio = state.gaitSpeed / gait.speed;
      const pace = Math.max(ratio ** (1 - (ratio < 1 ? SHORTENING : LENGTHENING)), SLOWEST_PACE);
      const sweep = 2 * gait.duty * gait.stepLength;
      const longest = MathUtils.clamp(
        gait.isWalk ? sweep : 0,
        LONGEST_SWEEP * legLength,
        LONGEST_KEYED_SWEEP * legLength,
      );
      cadence += (share.weight * pace * gait.speed) / gait.stepLength;
      state.blendDuty +=
        share.weight * (gait.isWalk ? gait.duty : gait.duty / Math.min(Math.max(ratio, 0.6), 1));
      state.blendSweep += share.weight * Math.min(SWEEP_SLACK * sweep, longest);
    }
    // With no walk to mix in, a slow run keeps its feet down as a walk does.
    const running = MathUtils.smoothstep(
      froudeNumber(state.gaitSpeed, legLength),
      RUNS_ABOVE / 2,
      1.4 * RUNS_ABOVE,
    );
    state.blendDuty = Math.max(state.blendDuty, MathUtils.lerp(WALK_DUTY, state.blendDuty, running));
    state.blendCadence = state.isReversed ? cadence / BACKING : cadence;
  }
}
