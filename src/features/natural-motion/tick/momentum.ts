import { MathUtils, Vector3 } from 'three';
import type { Controller, Handling } from '../../../core/index.js';
import { closedShare } from '../../ik/index.js';
import { angleAbout, flatten } from '../maths.js';
import type { NaturalMotionSettings } from '../settings.js';
import type { MotionState } from '../state.js';

/** The speed at which the settings hold as they are, in m/s, and the share of them that is left for a creep. */
const [RUN, LEAST_EFFORT] = [5, 0.15];
/** How quickly the memory of a higher speed fades while the stick keeps moving, per second. */
const EFFORT_DECAY = 0.5;
/** Nearer than this to the velocity asked for, in m/s, it has arrived. */
const ARRIVED = 0.01;
/** Seconds that it takes to get to its fastest turn, and how quickly a turn eases to its end, per second. */
const [TURN_RAMP, TURN_SHARPNESS] = [0.09, 13];
/** A turn is spread over the change of velocity that goes with it, but takes at least this share of `turnSpeed`, as one on the spot does. */
const SLOWEST_TURN = 0.5;
/** A goal that turns faster than this, in rad/s, has been flicked and is not following a curve. */
const FASTEST_CURVE = 6;
/** A turn has begun at this many rad/s. */
const BEGUN = 0.5;
const CURVE_SHARPNESS = 10;

const gap = /* @__PURE__ */ new Vector3();
const allowed = /* @__PURE__ */ new Vector3();
const normal = /* @__PURE__ */ new Vector3();
const lastGoal = /* @__PURE__ */ new Vector3();

/** Gives a capsule weight: limits on how fast its velocity and its heading change. */
export class Momentum implements Handling {
  /** The most that input may ask for on this tick, in m/s, and the share of that which it gets. */
  speedLimit = Infinity;
  timeScale = 1;
  /** An action holds the character, so input builds up no more speed than this, in m/s. */
  heldTo = Infinity;
  /** Set while root motion follows this velocity: the most that it can do, in m/s. */
  leaderSpeed: number | undefined;

  constructor(
    private readonly controller: Controller,
    private readonly settings: NaturalMotionSettings,
    private readonly state: MotionState,
  ) {}

  /** Finds the goal of this tick, and takes in what walls did on the last. */
  sense(dt: number): void {
    const { controller, state } = this;
    const { up, intent } = controller;
    const { goal, velocity } = state;
    lastGoal.copy(goal);
    const speed = Math.min(controller.requestedSpeed, this.speedLimit) * this.timeScale;
    if (speed > 0) flatten(goal.copy(intent.move), up).setLength(speed);
    else goal.set(0, 0, 0);
    // In the air, or steered by something else, it has whatever velocity it was given. A stagger is no gait, though.
    if (controller.ignoresControl) velocity.set(0, 0, 0);
    else if (!controller.grounded)
      flatten(velocity.subVectors(controller.velocity, controller.baseVelocity), up);
    else if (controller.mover !== 'default') velocity.copy(controller.velocity);
    // A leader would carry the last tick's velocity on through a teleport.
    else if (this.leaderSpeed !== undefined && controller.velocity.lengthSq() === 0)
      velocity.clampLength(0, this.settings.acceleration * this.effort * dt * Number(speed > 0));
    this.yieldToWalls(goal);
    this.yieldToWalls(velocity);
    const spin = goal.dot(lastGoal) > 0 ? angleAbout(up, lastGoal, goal) / dt : 0;
    state.goalSpin +=
      ((Math.abs(spin) < FASTEST_CURVE ? spin : 0) - state.goalSpin) * closedShare(CURVE_SHARPNESS, dt);
  }

  accelerate(velocity: Vector3, target: Readonly<Vector3>, dt: number): void {
    const { state } = this;
    allowed.copy(target);
    if (allowed.lengthSq() > this.speedLimit ** 2) allowed.setLength(this.speedLimit);
    allowed.multiplyScalar(this.timeScale);
    // Under root motion the controller keeps this velocity apart, where no wall slows it.
    if (this.leaderSpeed !== undefined) this.yieldToWalls(velocity);
    const remembered =
      allowed.distanceTo(velocity) > ARRIVED ? state.effortSpeed * (1 - EFFORT_DECAY * dt) : 0;
    state.effortSpeed = Math.max(remembered, allowed.length(), velocity.length());
    this.approach(velocity, allowed, dt);
    if (velocity.lengthSq() > this.heldTo ** 2) velocity.setLength(this.heldTo);
    state.velocity.copy(velocity);
  }

  /** Moves `velocity` straight toward `target`, which is what slows it into a corner and stops it in a reversal. */
  approach(velocity: Vector3, target: Vector3, seconds: number): void {
    gap.subVectors(target, velocity);
    const size = gap.length();
    if (size < ARRIVED) return void velocity.copy(target);
    const against = -gap.dot(velocity) / (size * velocity.length() || 1);
    const { acceleration, braking } = this.settings;
    const most = MathUtils.lerp(acceleration, braking, Math.max(against, 0)) * this.effort * seconds;
    const eased = closedShare(this.controller.settings.groundedMovementSharpness, seconds);
    velocity.addScaledVector(gap, Math.min(eased, most / size));
  }

  turn(angle: number, dt: number): number {
    const { state, settings, controller } = this;
    // Dead behind, either way round will do, and it keeps to the one that it has begun.
    const isBehind = Math.abs(angle) > 0.9 * Math.PI && Math.sign(angle) * state.turnRate < -BEGUN;
    const left = isBehind ? angle - 2 * Math.PI * Math.sign(angle) : angle;
    const sharpness = Math.min(
      controller.settings.rotationSharpness,
      TURN_SHARPNESS * Math.max(settings.turnSpeed / 7.5, 1),
    );
    const wanted =
      Math.sign(left) * Math.min((Math.abs(left) * closedShare(sharpness, dt)) / dt, this.fastestTurn(left));
    const most = (settings.turnSpeed * dt) / TURN_RAMP;
    state.turnRate = MathUtils.clamp(
      wanted * controller.rootMotion.steering,
      state.turnRate - most,
      state.turnRate + most,
    );
    if (Math.abs(left) < 1e-6 && Math.abs(state.turnRate) < 1e-4) state.turnRate = 0;
    state.turnLeft = (left - state.turnRate * dt) * controller.rootMotion.steering;
    return state.turnRate * dt;
  }

  get braking(): number {
    return this.settings.braking * this.effort;
  }

  /** The share of the settings' acceleration that the change under way calls for. */
  get effort(): number {
    return LEAST_EFFORT * this.controller.sizeFactor + ((1 - LEAST_EFFORT) * this.state.effortSpeed) / RUN;
  }

  /** A runner who turned faster than he can change course would run backward. In rad/s. */
  fastestTurn(angle: number): number {
    const { state, settings, controller } = this;
    const lag = state.goal.distanceTo(state.velocity) / (settings.braking * this.effort);
    if (state.effortSpeed === 0) return SLOWEST_TURN * settings.turnSpeed;
    if (controller.intent.face || lag === 0) return settings.turnSpeed;
    return MathUtils.clamp(
      (1.5 * Math.abs(angle)) / lag,
      SLOWEST_TURN * settings.turnSpeed,
      settings.turnSpeed,
    );
  }

  private yieldToWalls(vector: Vector3): void {
    const { contacts, up, velocity } = this.controller;
    for (let index = 0; index < contacts.length; index++) {
      flatten(normal.copy(contacts[index].normal), up).normalize();
      // A crate that is being pushed gives way, and a wall does not.
      const yielded = Math.min(velocity.dot(normal), 0);
      vector.addScaledVector(normal, Math.max(yielded - vector.dot(normal), 0));
    }
  }
}
