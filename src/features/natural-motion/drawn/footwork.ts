import { MathUtils, Vector3 } from 'three';
import type { AnySimulation, Character } from '../../../core/index.js';
import { closedShare, Terrain, type BodyFrame } from '../../ik/index.js';
import type { Build } from '../gaits/build.js';
import type { GaitBlend } from '../gaits/gait-blend.js';
import { angleAbout, flatten, fraction } from '../maths.js';
import type { MotionState } from '../state.js';
import { Foot } from './foot.js';
import type { Forecast } from './forecast.js';
import type { Posture } from './posture.js';
import { StepPlanner } from './step-planner.js';
import { StrideShape } from './stride-shape.js';

// In seconds.
/** A step that the gait did not ask for, and the quickest swing of all. */
const [SHUFFLE_TIME, QUICKEST_SWING] = [0.28, 0.13];
/** A swing is no faster on average than this many m/s, and this many more for each m/s of the gait. */
const [SWING_SPEED, SWING_PER_SPEED] = [1.5, 1.9];
/** The same for its peak. */
const [PEAK_SPEED, PEAK_PER_SPEED] = [3.9, 1.45];
/** It may swerve by this share of that, and by this many m/s at most. */
const [AGILITY, MOST_AGILITY] = [0.45, 2.8];
/** In steps. */
const LONGEST_SWING = 2.2;
/** A standing foot that is farther than this share of the leg's length from its place steps back to it. */
const ASTRAY = 0.09;
// In radians.
/** A planted foot that the hips have turned this far from steps if it can, and pivots on its ball at the second. */
const [TWISTED, MOST_TWIST] = [0.4, 0.95];
/** A raised heel aims no more than this below where it is. */
const HEEL_DROP = 0.09;

const vector = /* @__PURE__ */ new Vector3();
const before = /* @__PURE__ */ new Vector3();
const forward = /* @__PURE__ */ new Vector3();

export interface Limb {
  /** 0 for the left, and 1 for the right. */
  readonly side: number;
  readonly foot: Foot;
  readonly planner: StepPlanner;
  /** The planted foot was being left behind, out of reach, in the last frame. */
  isOverstretched: boolean;
}

/** Steps a character's two feet in time with its gait. */
export class Footwork {
  readonly limbs: readonly Limb[];
  private phase = 0;

  constructor(
    { physics }: AnySimulation,
    private readonly entity: Character,
    build: Build,
    private readonly state: MotionState,
    private readonly posture: Posture,
    forecast: Forecast,
  ) {
    const { controller } = entity;
    const terrain = new Terrain(physics, controller);
    this.limbs = build.legs.map((leg, side) => {
      const foot = new Foot(leg, new StrideShape(side), physics);
      const planner = new StepPlanner(foot, 1 - 2 * side, controller, state, forecast, terrain);
      return { side, foot, planner, isOverstretched: false };
    });
  }

  /** Call once after each tick. */
  track(): void {
    this.limbs[0].foot.anchor.track();
    this.limbs[1].foot.anchor.track();
  }

  /** Moves the feet on. With `isFresh`, they start from where the gait would have them. */
  step(body: BodyFrame, blend: GaitBlend, isFresh: boolean): void {
    const { limbs, state } = this;
    this.phase = MathUtils.lerp(state.previousPhase, state.phase, body.alpha);
    for (let side = 0; side < 2; side++) {
      const { foot } = limbs[side];
      foot.shape.read(blend);
      foot.shape.reversal += (Number(state.isReversed) - foot.shape.reversal) * closedShare(12, body.seconds);
      if (isFresh) this.restart(limbs[side], body);
      else foot.ride(body);
    }
    if (isFresh || body.seconds === 0) return;
    // Swings go first, so that a foot can lift in the frame in which the other lands.
    for (let side = 0; side < 2; side++) if (!limbs[side].foot.isPlanted) this.swing(limbs[side], body);
    for (let side = 0; side < 2; side++) if (limbs[side].foot.isPlanted) this.stand(limbs[side], body);
  }

  /** The share of its stride that a foot is through, from its last landing. */
  private cycleOf(side: number): number {
    return fraction((this.phase - side) / 2);
  }

  private nextLanding(side: number): number {
    return side + 2 * Math.floor((this.phase - side) / 2) + 2;
  }

  private get stanceTime(): number {
    const { cadence, duty } = this.state;
    return cadence > 0 ? (2 * duty) / cadence : 0;
  }

  private restart(limb: Limb, body: BodyFrame): void {
    const { foot, planner, side } = limb;
    const { cadence, duty } = this.state;
    const cycle = cadence > 0 ? this.cycleOf(side) : 0;
    const strideTime = cadence > 0 ? 2 / cadence : 0;
    const isUp = cycle > duty;
    planner.aim(body, this.posture.legYaw, 0, 0);
    vector.copy(body.velocity).multiplyScalar((duty / 2 - cycle) * strideTime);
    planner.ideal.add(isUp ? vector : vector.clampLength(0, (foot.leg.length * body.scale) / 2));
    planner.fit(body, true);
    foot.floor.set(foot.wanted);
    foot.isPlanted = true;
    foot.landsAt = NaN;
    foot.pitch = foot.lift = 0;
    limb.isOverstretched = false;
    if (!isUp) return;
    this.lift(limb, body, this.nextLanding(side), (1 - cycle) * strideTime);
    foot.progress = (cycle - duty) / (1 - duty);
    foot.pitch = foot.swing(body, this.entity.controller.sizeFactor);
  }

  private lift(limb: Limb, body: BodyFrame, landsAt: number, seconds: number): void {
    const { foot } = limb;
    foot.takeOff(landsAt, seconds);
    foot.riser = Math.abs(this.state.riser);
    this.plan(limb, body, true);
    foot.commit(body.up);
    limb.isOverstretched = false;
  }

  private plan({ foot, planner, side }: Limb, body: BodyFrame, isNew: boolean): void {
    const other = this.limbs[1 - side].foot;
    // A foot that comes down before its time bears for that much longer.
    const early = Math.max((foot.landsAt - this.phase) / this.state.cadence - foot.timeLeft, 0);
    planner.aim(
      body,
      this.posture.legYaw,
      foot.timeLeft,
      this.stanceTime + (Number.isFinite(early) ? early : 0),
    );
    const last = other.isPlanted ? other.floor : other.to;
    planner.followOnStairs(body, other.isPlanted || other.timeLeft < foot.timeLeft ? last : other.from);
    planner.avoid(body, last);
    planner.fit(body, isNew);
  }

  private swing(limb: Limb, body: BodyFrame): void {
    const { state } = this;
    const { foot, side } = limb;
    const { seconds } = body;
    const isTimed = state.cadence > 0 && !Number.isNaN(foot.landsAt);
    let due = isTimed ? (foot.landsAt - this.phase) / state.cadence : foot.timeLeft - seconds;
    // A foot that has been hurried must not then hover over its place.
    if (isTimed) due = Math.min(due, ((1 - foot.progress) * LONGEST_SWING) / state.cadence);
    // The other leg cannot wait, and a walker must have one foot down.
    if (this.limbs[1 - side].isOverstretched) due = Math.min(due, foot.timeLeft - 2 * seconds);
    const fastest = SWING_SPEED + SWING_PER_SPEED * state.gaitSpeed;
    const least = Math.max(
      (1 - foot.progress) * QUICKEST_SWING,
      flatten(vector.subVectors(foot.to.point, foot.floor.point), body.up).length() / fastest,
    );
    foot.timeLeft = Math.max(due, least - seconds, 0);
    foot.agility = Math.min(AGILITY * fastest, MOST_AGILITY);
    this.plan(limb, body, false);
    foot.retarget(body);
    this.advance(foot, body);
    if (foot.timeLeft > 1e-6) return;
    foot.isPlanted = true;
    foot.floor.set(foot.to);
    foot.floor.point.addScaledVector(body.up, -foot.wanted.heightOf(foot.floor.point, body.up));
    foot.lift = 0;
  }

  /** Moves a swing on toward its end, but holds it back where that would show as a pop. */
  private advance(foot: Foot, body: BodyFrame): void {
    const { sizeFactor } = this.entity.controller;
    const { seconds } = body;
    const { progress, lift } = foot;
    const most = (PEAK_SPEED * Math.sqrt(sizeFactor) + PEAK_PER_SPEED * this.state.gaitSpeed) * seconds;
    before.copy(foot.floor.point);
    forward.copy(foot.floor.heading);
    const step = ((1 - progress) * seconds) / (foot.timeLeft + seconds);
    foot.progress = progress + step;
    let pitch = foot.swing(body, sizeFactor);
    const toes = forward.distanceTo(foot.floor.heading) * foot.leg.footLength * body.scale;
    const share = Math.max(
      most / (before.distanceTo(foot.floor.point) + toes + Math.abs(foot.lift - lift)),
      0.3,
    );
    if (share < 1) {
      foot.progress = progress + share * step;
      foot.timeLeft += (1 - share) * seconds;
      pitch = foot.swing(body, sizeFactor);
    }
    foot.roll(pitch, seconds);
  }

  private stand(limb: Limb, body: BodyFrame): void {
    const { state } = this;
    const { foot, planner, side } = limb;
    const { up, scale, seconds } = body;
    const other = this.limbs[1 - side];
    const twist = angleAbout(up, foot.floor.heading, this.posture.legsForward) + foot.shape.stance.yaw;
    const excess = twist - MathUtils.clamp(twist, -MOST_TWIST, MOST_TWIST);
    if (excess !== 0) foot.pivot(up, MathUtils.clamp(excess, -12 * seconds, 12 * seconds), scale);

    if (state.cadence === 0) {
      foot.roll(Math.max(foot.shape.stance.pitch, 0), seconds / 4);
      planner.aim(body, this.posture.legYaw, 0, 0);
      planner.avoid(body, other.foot.floor);
      const miss = flatten(vector.copy(planner.ideal).add(planner.nudge).sub(foot.floor.point), up).length();
      const isTwisted = Math.abs(angleAbout(up, foot.floor.heading, planner.heading)) > TWISTED;
      const isAstray = miss > ASTRAY * foot.leg.length * scale || isTwisted || foot.anchor.isLost;
      if (isAstray && other.foot.isPlanted) this.lift(limb, body, NaN, SHUFFLE_TIME);
      return;
    }

    const cycle = this.cycleOf(side);
    const landsAt = this.nextLanding(side);
    const hasStepped = foot.landsAt === landsAt;
    const due = (landsAt - this.phase) / state.cadence;
    const isLate = cycle >= state.duty && !hasStepped && due > QUICKEST_SWING / 2;
    const mayLift = other.foot.isPlanted || state.duty < 0.5;
    if (mayLift && (isLate || limb.isOverstretched)) {
      this.lift(
        limb,
        body,
        hasStepped ? NaN : landsAt,
        hasStepped ? SHUFFLE_TIME : Math.max(due, QUICKEST_SWING),
      );
      // It lifted between two frames.
      const late = isLate ? Math.min(((cycle - state.duty) * 2) / state.cadence, seconds) : seconds / 2;
      foot.progress = late / (foot.timeLeft + late);
      return foot.roll(foot.swing(body, this.entity.controller.sizeFactor), seconds);
    }
    foot.shape.sample(hasStepped ? 0 : Math.min(cycle / state.duty, 0.999));
    const stride = (2 * body.velocity.length()) / state.cadence;
    const vigour = Math.min(1.3 * (stride / (foot.shape.stride * scale)) ** 0.7, 1);
    // A foot that is one rigid piece would seem to float if it rose on its tip while it bore the body alone.
    foot.staysFlat = foot.leg.toes < 0 && !mayLift;
    const pitch = Math.min(foot.shape.pitch * vigour, foot.staysFlat ? HEEL_DROP : Infinity);
    // A foot that came down on its ball lowers its heel under the weight.
    foot.roll(Math.max(pitch, foot.pitch > 0 ? foot.pitch - HEEL_DROP : -Infinity), seconds);
  }
}
