import { MathUtils, Vector3 } from 'three';
import type { Character, GaitPlayer, Locomotion } from '../../../core/index.js';
import { closedShare } from '../../ik/index.js';
import type { Build } from '../gaits/build.js';
import { GaitBlend } from '../gaits/gait-blend.js';
import { WALK_DUTY } from '../gaits/gait.js';
import { angleAbout, flatten } from '../maths.js';
import type { NaturalMotionSettings } from '../settings.js';
import type { MotionState } from '../state.js';
import type { Momentum } from './momentum.js';
import { cadenceOnStairs } from './stairs.js';

/** Slower than this is standing: in lengths of the leg a second, and in rad/s. */
const [STANDING, NOT_TURNING] = [0.06, 0.6];
/** Gaits are chosen for the speed that it will have in this many seconds, if that is higher. */
const LOOK_AHEAD = 0.2;
/** The cadence of a start or a sharp turn, in steps a second, for a leg of `USUAL_LEG` metres. */
const [QUICK_CADENCE, USUAL_LEG] = [3.3, 0.86];
/** A quick gait is hurried by this factor instead. */
const HURRY = 1.35;
/** A walker's foot is down for at least this share of a stride, so that both are never up. */
const LEAST_WALK_DUTY = 0.53;
/** The gaits' share of the pose in a turn on the spot. */
const TURNING_WEIGHT = 0.35;
// Per second.
const [STARTING_SHARPNESS, STOPPING_SHARPNESS, SLOWING_SHARPNESS] = [14, 9, 5];
/** Steps quicken at once, but slow gently, since a foot that is down was placed for the old cadence. */
const [QUICKENING, EASING] = [20, 4];
/** A leap is this many steps short of its landing at its top, and at the end of a fall of `LEAP_FALL` seconds. */
const [LEAP_TOP, LEAP_END, LEAP_FALL] = [0.3, 0.04, 0.3];
const LEAP_SHARPNESS = 12;

const facing = /* @__PURE__ */ new Vector3();

/** Counts a character's steps on the tick, and plays its gaits to that count. */
export class GaitClock implements GaitPlayer {
  /** That of the node which played last. */
  blend: GaitBlend | undefined;
  private readonly blends = new WeakMap<object, GaitBlend>();
  private previousMirror = 0;

  constructor(
    private readonly entity: Character,
    private readonly build: Build,
    private readonly settings: NaturalMotionSettings,
    private readonly state: MotionState,
    private readonly momentum: Momentum,
  ) {}

  advance(dt: number): void {
    const { state } = this;
    state.previousPhase = state.phase;
    this.previousMirror = state.mirror;
    if (dt === 0) return;
    if (!this.entity.controller.grounded) return this.fly(dt);
    if (state.leapEnd > 0 && state.cadence > 0) state.phase = Math.max(state.phase, state.leapEnd);
    state.leapEnd = 0;

    const speed = state.velocity.length();
    const asked = state.goal.length();
    const least = STANDING * this.build.legLength;
    const isTurning = Math.abs(state.turnRate) > NOT_TURNING;
    this.aim(speed, asked, dt);
    if (asked > least || speed > 4 * least || isTurning) this.step(speed, dt);
    else state.cadence = 0;

    const slowing = asked > least ? 1 : speed / Math.max(state.effortSpeed, speed, least);
    const weight = state.cadence > 0 ? Math.max(slowing, isTurning ? TURNING_WEIGHT : 0) : 0;
    const sharpness = weight > state.gaitWeight ? STARTING_SHARPNESS : STOPPING_SHARPNESS;
    state.gaitWeight += (weight - state.gaitWeight) * closedShare(sharpness, dt);
    if (Math.abs(weight - state.gaitWeight) < 2e-3) state.gaitWeight = weight;
    this.reverseIfDue(dt);
  }

  play(locomotion: Locomotion): boolean {
    const { state } = this;
    const { weights, gaits, phases, dt } = locomotion;
    let blend = this.blends.get(gaits);
    if (!blend) this.blends.set(gaits, (blend = new GaitBlend(locomotion, this.build, state)));
    this.blend = blend;
    if (dt !== 0) blend.update(Math.abs(dt));
    const hasIdle = weights.length > gaits.length;
    let total = 0;
    for (let index = 0; index < gaits.length; index++)
      total += weights[index] =
        blend.members[index].share.weight * (hasIdle ? state.gaitWeight * blend.vigour : 1);
    if (hasIdle) weights[gaits.length] = 1 - total > 1e-9 ? 1 - total : 0;
    else if (total === 0) weights[0] = 1;
    phases.to = this.clipPhase;
    phases.from = state.isReversed ? this.previousMirror - state.previousPhase : state.previousPhase;
    if (dt === 0) phases.from = phases.to;
    return true;
  }

  /** The phase that the clips are at. */
  get clipPhase(): number {
    const { isReversed, mirror, phase } = this.state;
    return isReversed ? mirror - phase : phase;
  }

  /** Sets the speed and the direction by which gaits are chosen. */
  private aim(speed: number, asked: number, dt: number): void {
    const { state } = this;
    const { intent, up } = this.entity.controller;
    const soon = Math.min(asked, speed + this.settings.acceleration * this.momentum.effort * LOOK_AHEAD);
    const wanted = Math.max(speed, soon);
    // A runner's legs are still a runner's at the turn of a reversal.
    state.gaitSpeed = Math.max(
      wanted,
      state.gaitSpeed + (wanted - state.gaitSpeed) * closedShare(SLOWING_SHARPNESS, dt),
    );
    if (asked > 0) {
      const angle = angleAbout(up, flatten(facing.copy(intent.face ?? intent.move), up), state.goal);
      state.gaitDirection = angle || 0;
    } else if (state.gaitWeight < TURNING_WEIGHT) {
      state.gaitDirection = 0;
    }
  }

  private step(speed: number, dt: number): void {
    const { state, settings } = this;
    const change =
      state.goal.distanceTo(state.velocity) / Math.max(state.effortSpeed, state.goal.length(), 1e-3);
    const urgency = Math.min(Math.max(2.5 * change - 0.25, Math.abs(state.turnRate) / 3 - 0.3, 0), 1);
    const quick = QUICK_CADENCE * (USUAL_LEG / this.build.legLength) ** 0.3;
    let cadence = MathUtils.lerp(state.blendCadence, Math.max(state.blendCadence * HURRY, quick), urgency);
    // A walk that must keep a foot down can only take quicker steps. A run flies for longer.
    const isWalking = state.blendDuty >= 0.5;
    if (isWalking) cadence = Math.max(cadence, (2 * state.blendDuty * speed) / state.blendSweep);
    if (state.tread > 0)
      cadence = Math.max(cadenceOnStairs(state, speed, settings.stairCadence), urgency * quick, 1);

    const isStarting = state.cadence === 0;
    state.cadence +=
      (cadence - state.cadence) *
      (isStarting ? 1 : closedShare(cadence > state.cadence || state.tread > 0 ? QUICKENING : EASING, dt));
    // A foot that pushes or brakes stays down for longer.
    const pushing = Math.max(state.blendDuty, Math.min(state.blendDuty + 0.2 * urgency, WALK_DUTY));
    const slow = MathUtils.lerp(WALK_DUTY, pushing, Math.min(speed / (0.6 * state.gaitSpeed || 1), 1));
    const reachable = (state.blendSweep * state.cadence) / (2 * speed || 1e-9);
    state.duty = Math.min(Math.max(pushing, slow), Math.max(reachable, isWalking ? LEAST_WALK_DUTY : 0));
    if (isStarting) this.start();
    state.phase += state.cadence * dt;
  }

  /** Goes on to where the foot on the side that it is going to is about to lift. */
  private start(): void {
    const { state } = this;
    const { rotation, up, intent } = this.entity.controller;
    facing.set(0, 0, 1).applyQuaternion(rotation);
    const side = state.goal.lengthSq() > 0 ? angleAbout(up, facing, state.goal) : state.turnRate;
    const isBacking = !!intent.face && Math.abs(side) > 2.8;
    this.leadWith(side > 0.1 && !isBacking ? 0 : 1);
  }

  /** Starts the steps with this foot, 0 for the left, unless they are well under way. */
  leadWith(side: number): void {
    const { state } = this;
    if (state.gaitWeight < 0.5)
      state.previousPhase = state.phase = 2 * Math.ceil(state.phase / 2) + side + 2 * state.duty;
  }

  /** A leap leaves from the foot that landed last, and reaches out with the other until the ground comes. */
  private fly(dt: number): void {
    const { state } = this;
    if (state.leapEnd === 0) state.leapEnd = Math.floor(state.phase) + 1;
    if (state.cadence === 0) return;
    const { animator, controller } = this.entity;
    const fallen = -animator.getBuiltIn('verticalSpeed') / (controller.gravity.length() * LEAP_FALL || 1);
    const short = MathUtils.lerp(LEAP_TOP, LEAP_END, MathUtils.clamp(fallen, -0.5, 1));
    const left = Math.max(state.leapEnd - short - state.phase, 0);
    state.phase += Math.min(left * closedShare(LEAP_SHARPNESS, dt), state.cadence * dt);
  }

  /** A gait looks the same either way round in mid-stance, so that is where it changes direction. */
  private reverseIfDue(dt: number): void {
    const { state } = this;
    if (state.isReversed) state.mirror += (2 * state.duty - state.mirror) * closedShare(1, dt);
    else this.previousMirror = state.mirror = 2 * state.duty;
    const middle = state.mirror / 2;
    const isDue = Math.floor(state.phase - middle) > Math.floor(state.previousPhase - middle);
    if (isDue || state.gaitWeight < TURNING_WEIGHT) state.isReversed = state.wantsReversal;
  }
}
