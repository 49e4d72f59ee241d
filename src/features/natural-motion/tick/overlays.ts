import { MathUtils, Vector3 } from 'three';
import type { Action, Character, Clip } from '../../../core/index.js';
import { findTransition, knownTransition, type Manoeuvre } from '../gaits/transition-clips.js';
import { angleAbout } from '../maths.js';
import type { NaturalMotionSettings } from '../settings.js';
import type { MotionState } from '../state.js';
import type { GaitClock } from './gait-clock.js';
import { OVERLAY_LAYER, type Survey } from './survey.js';

// In seconds.
const [FADE_IN, FADE_OUT, LEAP_FADE_IN, LANDING_FADE] = [0.12, 0.2, 0.05, 0.12];
/** A longer flight than this many full jumps is a fall, and no longer a stride. */
const LONGEST_LEAP = 1.25;
/** A leap keeps this much of the stride at most, beside the graph's own jump. It has all that from this many heights a second. */
const [LEAP_WEIGHT, FULL_LEAP] = [0.9, 1.2];
/** A landing of this many m/s, times the root of `sizeFactor`, plays the landing clip in full. */
const HARD_LANDING = 12;
/** Slower than this share of the speed asked for is a standing start. */
const FROM_STANDING = 0.15;
/** The cosine of the least turn that is a pivot, and of the most that a start or a stop may be off straight ahead. */
const [PIVOT, AHEAD] = [-0.7, 0.7];

const forward = /* @__PURE__ */ new Vector3();

/**
 * Plays what lies over the graph for a moment: the stride that a leap keeps, the idle that softens a light landing, and
 * start, stop and pivot clips. They give only the pose. The capsule has its own momentum, and the feet their own steps.
 */
export class Overlays {
  constructor(
    private readonly entity: Character,
    private readonly settings: NaturalMotionSettings,
    private readonly state: MotionState,
    private readonly clock: GaitClock,
    private readonly survey: Survey,
  ) {}

  update(dt: number): void {
    const { state, survey } = this;
    const { controller } = this.entity;
    const isFree = !survey.hasOtherClips && controller.mover === 'default' && !controller.crouching;
    if (!isFree) this.end(FADE_OUT);
    else if (!controller.grounded) this.leap(dt);
    else if (state.manoeuvre === 'leap') this.end(LANDING_FADE);
    else if (survey.landing && state.goal.lengthSq() === 0) this.softenLanding();
    else if (state.manoeuvre === 'landing') this.end(FADE_IN);
    else this.manoeuvre(dt);
  }

  private begin(name: string, clip: Clip, from: number, fade: number, weight = 1): Action {
    const options = { layer: OVERLAY_LAYER, rootMotion: false, steer: true, hold: true, from, fade, weight };
    this.state.manoeuvre = name;
    this.state.progress = 0;
    // A loop that has no end would be taken for the one that is playing, and not be started.
    const action = this.entity.animator.play(
      clip,
      clip.loops ? { ...options, loop: true, repeat: 1e9 } : options,
    );
    return (this.survey.overlay = action);
  }

  private end(fade: number): void {
    this.survey.overlay?.stop(fade);
    this.state.manoeuvre = '';
  }

  private leap(dt: number): void {
    const { state, clock, survey } = this;
    const { animator, controller, character } = this.entity;
    const { jump, fall } = character.roles;
    if (state.manoeuvre !== 'leap') {
      const stride = this.findStride();
      const weight =
        LEAP_WEIGHT * Math.min(state.velocity.length() / (FULL_LEAP * character.rig.height), 1) ** 0.5;
      const isFresh = animator.getBuiltIn('airTime') === dt;
      if (!isFresh || !stride || state.cadence === 0 || (jump ?? fall) === undefined)
        return this.end(FADE_IN);
      this.begin('leap', stride, stride.timeOfStep(clock.clipPhase), LEAP_FADE_IN, weight * state.gaitWeight);
    }
    const { overlay } = survey;
    const fallSpeed = -animator.getBuiltIn('verticalSpeed');
    const { jumpSpeed, jumpHeight } = controller.settings;
    const takeOff = jumpHeight === null ? jumpSpeed : Math.sqrt(2 * controller.gravity.length() * jumpHeight);
    if (!overlay || fallSpeed > LONGEST_LEAP * takeOff) return this.end(2 * FADE_OUT);
    const { duration } = overlay.clip;
    const ahead = overlay.clip.timeOfStep(clock.clipPhase) - overlay.time;
    overlay.speed = (ahead - duration * Math.round(ahead / duration)) / dt;
  }

  /** The gait with the most weight. It goes by saved state alone, as the tick must. */
  private findStride(): Clip | undefined {
    const { clips } = this.entity.animator;
    const [name] = [...this.state.weights]
      .filter(([clip, { weight }]) => weight > 0 && clips.has(clip) && this.entity.animator.isPlaying(clip))
      .sort(([a, first], [b, second]) => second.weight - first.weight || (a < b ? -1 : 1))
      .map(([clip]) => clip);
    return name ? clips.get(name) : undefined;
  }

  private softenLanding(): void {
    const { animator, controller, character } = this.entity;
    const { idle } = character.roles;
    if (this.state.manoeuvre === 'landing' || idle === undefined) return;
    const hardness =
      (animator.getBuiltIn('impact') * this.settings.landing) / Math.sqrt(controller.sizeFactor);
    this.begin(
      'landing',
      character.clips.get(idle),
      0,
      LEAP_FADE_IN,
      Math.max(1 - hardness / HARD_LANDING, 0),
    );
  }

  private manoeuvre(dt: number): void {
    const { state, survey } = this;
    const kind = this.settings.transitionClips && !survey.action ? this.recogniseManoeuvre() : undefined;
    if (kind && kind !== state.manoeuvre) this.beginManoeuvre(kind);
    if (state.manoeuvre === '') return;

    const { overlay } = survey;
    const change = state.goal.distanceTo(state.velocity) / state.manoeuvreSize;
    const isAbandoned =
      (state.manoeuvre === 'stop') !== (state.goal.lengthSq() === 0) || 1 - change < state.progress - 0.2;
    state.progress = Math.max(state.progress, 1 - change);
    const found = overlay && knownTransition(overlay.clip);
    const isOver = state.manoeuvre === 'stop' && overlay ? overlay.left < FADE_OUT : state.progress > 0.9;
    if (isAbandoned || isOver || survey.action) return this.end(FADE_OUT);
    if (!found) return;
    // The clip keeps pace with the change of velocity, and a stop then settles in its own time.
    const wanted = MathUtils.lerp(found.from, found.to, state.progress);
    overlay.speed = state.progress > 0.9 ? 1 : MathUtils.clamp((wanted - overlay.time) / (4 * dt), 0.5, 3);
  }

  private recogniseManoeuvre(): Manoeuvre | undefined {
    const { velocity, goal, effortSpeed, manoeuvre } = this.state;
    const { rotation, intent } = this.entity.controller;
    const [speed, asked] = [velocity.length(), goal.length()];
    forward.set(0, 0, 1).applyQuaternion(rotation);
    const isRunningAhead = velocity.dot(forward) > AHEAD * speed && speed > 0.8 * effortSpeed;
    if (asked === 0) return isRunningAhead && intent.move.lengthSq() === 0 ? 'stop' : undefined;
    if (isRunningAhead && !intent.face && speed > asked / 2 && goal.dot(velocity) < PIVOT * speed * asked)
      return 'pivot';
    const isStart =
      manoeuvre !== 'pivot' && speed < FROM_STANDING * asked && goal.dot(forward) > AHEAD * asked;
    return isStart ? 'start' : undefined;
  }

  private beginManoeuvre(kind: Manoeuvre): void {
    const { state } = this;
    const { character, controller } = this.entity;
    const turn = angleAbout(controller.up, forward, state.goal);
    // Dead behind, the side is known only once the turn has begun.
    if (kind === 'pivot' && Math.abs(state.turnLeft) < Math.PI / 2) return;
    const speed = (kind === 'start' ? state.goal : state.velocity).length();
    const found = findTransition(character, kind, speed, state.turnLeft || turn);
    if (found) this.begin(kind, found.clip, found.from, FADE_IN);
    else this.end(FADE_OUT);
    if (found && kind === 'start') this.clock.leadWith(found.lead);
    state.manoeuvre = kind;
    state.progress = 0;
    state.manoeuvreSize = state.goal.distanceTo(state.velocity);
  }
}
