import { MathUtils, Quaternion, Vector3 } from 'three';
import {
  loadFields,
  saveFields,
  type Character,
  type Controller,
  type SavedFields,
  type Takeover,
} from '../../../core/index.js';
import { Spot, Terrain } from '../../ik/index.js';
import { STAGGERING } from '../takeovers.js';

// For a person of 1.8 m. Times and speeds go with the square root of height, as a pendulum's do.
const USUAL_HEIGHT = 1.8;
/** In m/s² and m/s: how hard its steps brake it, and the most that legs can keep up with. */
const BRAKING = 2.4;
const FASTEST = 3.5;
const STEP_TIME = 0.24;
/** The first step is a hurried one. */
const FIRST_STEP = 0.7;
/** A shove that it cannot step out of floors it after this many steps. */
const STEPS_BEFORE_FALL = 2;
/** It falls if it finds no ground for this many seconds. */
const LONGEST_IN_AIR = 0.2;
/** In radians: its lean for each m/s, and that at which it has lost its balance. */
const LEAN_PER_SPEED = 0.16;
const TOPPLING_LEAN = 0.75;
const LEAN_SHARPNESS = 12;
/** The seconds over which its legs are taken from the animation, and given back. */
const FADE = 0.12;
// As shares of its height.
const STEP_HEIGHT = 0.055;
const NEAR_HOME = 0.01;
const HALF_STANCE = 0.06;
/** A foot that crosses the other passes this far in front of it. */
const CROSSING = 0.1;

const SAVED = {
  velocity: 'velocity',
  lean: 'lean',
  previousLean: 'previousLean',
  weight: 'weight',
  previousWeight: 'previousWeight',
  liftOff: 'liftOff',
  swinging: 'swinging',
  progress: 'progress',
  steps: 'steps',
  airTime: 'airTime',
  isDoomed: 'isDoomed',
  isWalking: 'isWalking',
};
const SAVED_FOOT = { offset: 'offset', previous: 'previous' };

const travel = /* @__PURE__ */ new Vector3();
const goal = /* @__PURE__ */ new Vector3();
const toLocal = /* @__PURE__ */ new Quaternion();
const spot = /* @__PURE__ */ new Spot();

/** The steps with which a shoved character keeps its balance. All of it is in the capsule's frame, so it rides decks. */
export class Stagger {
  /** The way that the trunk leans, with the angle as its length, at this tick and the one before. */
  readonly lean = new Vector3();
  readonly previousLean = new Vector3();
  /** The share of the legs' pose that is its own. */
  weight = 0;
  previousWeight = 0;
  /** Left, then right: how far each foot is from where the animation has it. */
  readonly feet = [0, 1].map(() => ({ offset: new Vector3(), previous: new Vector3() }));
  /** It cannot step out of this shove. */
  isDoomed = false;
  /** It was on the move, so its gait does the stepping, and it keeps control. */
  isWalking = false;
  /** Something else has taken the character, or put it elsewhere. */
  isCancelled = false;
  readonly takeover: Takeover = {
    ...STAGGERING,
    steer: (dt) => this.steer(dt),
    onOutranked: () => void (this.isCancelled = true),
    onTeleport: () => void (this.isCancelled = true),
  };
  private readonly velocity = new Vector3();
  private readonly liftOff = new Vector3();
  /** The index of the foot that is in the air, or -1. */
  private swinging = -1;
  private progress = 0;
  private steps = 0;
  private airTime = 0;
  private readonly controller: Controller;
  private readonly terrain: Terrain;

  constructor({ controller }: Character) {
    this.controller = controller;
    this.terrain = new Terrain(controller.physics, controller);
  }

  save(): SavedFields {
    const feet = this.feet.map((foot) => saveFields(foot, SAVED_FOOT));
    return { ...saveFields(this, SAVED), feet, isCancelled: this.isCancelled };
  }

  load(saved: SavedFields): this {
    loadFields(this, SAVED, saved);
    this.isCancelled = saved.isCancelled as boolean;
    this.feet.forEach((foot, side) => loadFields(foot, SAVED_FOOT, (saved.feet as SavedFields[])[side]));
    return this;
  }

  get speed(): number {
    return this.velocity.length();
  }

  get hasLostBalance(): boolean {
    return this.airTime > LONGEST_IN_AIR || (this.isDoomed && this.steps >= STEPS_BEFORE_FALL);
  }

  get isOver(): boolean {
    return (
      this.isCancelled ||
      (this.speed === 0 && this.previousWeight + this.weight === 0 && this.previousLean.length() < 2e-3)
    );
  }

  /** Adds a change of velocity, in world space. Returns the speed that it must now step out of. */
  shove(change: Vector3): number {
    const { velocity } = this;
    velocity.add(this.toLocal(goal.copy(change))).y = 0;
    const speed = velocity.length();
    velocity.clampLength(0, FASTEST * this.scale);
    this.steps = 0;
    return speed;
  }

  /** Call once the capsule has moved. */
  advance(dt: number): void {
    const { velocity, lean, controller, scale } = this;
    this.previousLean.copy(lean);
    this.previousWeight = this.weight;
    if (!this.isWalking) {
      this.airTime = controller.grounded ? 0 : this.airTime + dt;
      // A wall takes the rest of the shove.
      for (const { normal } of controller.contacts) {
        this.toLocal(goal.copy(normal)).setY(0).normalize();
        velocity.addScaledVector(goal, Math.max(-velocity.dot(goal), 0));
      }
      this.step(dt);
    }
    velocity.setLength(Math.max(this.speed - (this.isDoomed ? BRAKING / 2 : BRAKING) * dt, 0));
    this.isDoomed &&= this.speed > 0;
    const loss = this.isDoomed ? (this.steps + this.progress) / STEPS_BEFORE_FALL : 0;
    goal.copy(velocity).setLength(MathUtils.lerp((LEAN_PER_SPEED * this.speed) / scale, TOPPLING_LEAN, loss));
    lean.lerp(goal, 1 - Math.exp((-LEAN_SHARPNESS * dt) / scale));
  }

  private get scale(): number {
    return Math.sqrt(this.controller.settings.height / USUAL_HEIGHT);
  }

  private steer(dt: number): void {
    const { rootMotion } = this.controller;
    rootMotion.set(travel.copy(this.velocity).multiplyScalar(dt)).exact = true;
  }

  private step(dt: number): void {
    const { feet, controller, liftOff } = this;
    const { position, previousPosition, baseVelocity, settings } = controller;
    this.toLocal(travel.subVectors(position, previousPosition).addScaledVector(baseVelocity, -dt));
    if (this.swinging < 0) this.pickFoot(-1);
    const isStepping = this.swinging >= 0;
    this.weight = MathUtils.clamp(this.weight + (isStepping ? dt : -dt) / FADE, 0, 1);
    for (const { offset, previous } of feet) {
      previous.copy(offset);
      offset.sub(travel);
    }
    if (!isStepping) return;
    liftOff.sub(travel);
    const time = STEP_TIME * this.scale;
    this.progress = Math.min(this.progress + dt / (this.steps === 0 ? FIRST_STEP * time : time), 1);
    const { offset } = feet[this.swinging];
    offset.lerpVectors(liftOff, this.findFoothold(time), MathUtils.smoothstep(this.progress, 0, 1));
    offset.y += STEP_HEIGHT * settings.height * Math.sin(Math.PI * this.progress);
    if (this.progress < 1) return;
    this.steps++;
    this.pickFoot(1 - this.swinging);
  }

  /** The foot on the side of the shove goes first, and then they take turns until both are home. */
  private pickFoot(next: number): void {
    const near = NEAR_HOME * this.controller.settings.height;
    const isAway = ({ offset: { x, z } }: { offset: Vector3 }): boolean => Math.hypot(x, z) > near;
    if (this.speed > 0) this.swinging = next >= 0 ? next : Number(this.velocity.x < 0);
    else this.swinging = next >= 0 && isAway(this.feet[next]) ? next : this.feet.findIndex(isAway);
    this.progress = 0;
    if (this.swinging >= 0) this.liftOff.copy(this.feet[this.swinging].offset);
  }

  /** As far ahead of the body as the body will go past it, and on the ground that is there. */
  private findFoothold(stepTime: number): Vector3 {
    const { position, rotation, up, settings } = this.controller;
    const { height, stepHeight } = settings;
    const side = this.swinging === 0 ? 1 : -1;
    const ahead = Math.min((this.speed * stepTime) / 2, this.speed ** 2 / (2 * BRAKING));
    goal.copy(this.velocity).setLength(this.isDoomed ? ahead / 2 : ahead);
    goal.z += CROSSING * height * MathUtils.smoothstep(-side * goal.x, 0, HALF_STANCE * height);
    travel.copy(goal).setX(goal.x + side * HALF_STANCE * height);
    if (this.terrain.ground(travel.applyQuaternion(rotation).add(position), stepHeight, stepHeight, spot))
      goal.y = spot.point.sub(position).dot(up);
    return goal;
  }

  private toLocal(vector: Vector3): Vector3 {
    return vector.applyQuaternion(toLocal.copy(this.controller.rotation).invert());
  }
}
