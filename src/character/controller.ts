import type { Collider, RigidBody, World } from '@dimforge/rapier3d-compat';
import { Quaternion, Vector3, type QuaternionLike, type Vector3Like } from 'three';
import { checkNumber, checkQuaternion } from '../common/checks.js';
import { readRequest, type Control, type Transform } from './control.js';
import { ControllerState, TIMER_SLACK } from './controller-state.js';
import type { ControllerWorld } from './controller-world.js';
import type { Surface } from './geometry/surface.js';
import type { Handling } from './handling.js';
import { checkUsable, LARGEST_MAGNITUDE, writeTransform } from './input.js';
import { flatten } from './maths.js';
import { alignWithUp } from './orientation.js';
import { RootMotionRequest } from './root-motion-request.js';
import { guardSettings, sizeFactorOf, type ControllerSettings } from './settings.js';
import type { Takeover } from './takeover.js';

/** What a character stands on. It keeps its last point and normal while the character is in the air. */
export interface Ground {
  /** Where the capsule touches it. */
  readonly point: Vector3;
  /** Of the surface: on the edge of a step, the tread's. */
  readonly normal: Vector3;
  /** Of the ground under the feet, in m/s. Zero in the air. */
  readonly velocity: Vector3;
  /** Null in the air. */
  collider: Collider | null;
}

/** Something other than ground that stopped the character. The next tick reuses the object. */
export interface Contact {
  /** Where, in world space. */
  readonly point: Vector3;
  /** Points toward the character. */
  readonly normal: Vector3;
  /** What it met. */
  collider: Collider;
}

/**
 * Replaces the built-in rules for velocity (input, root motion, jumps and gravity) by writing
 * `controller.velocity` on each tick. Turning, crouching and collision go on as before.
 */
export type MovementMode = (controller: Controller, control: Control, dt: number) => void;

const NO_INTENT: Readonly<Control> = { move: /* @__PURE__ */ new Vector3(), jump: false };
const NO_TAKEOVERS: readonly Takeover[] = [];

const change = new Vector3();

/** One character's capsule: its settings, its state, and what can be done to it. */
export class Controller {
  /** Assign to these at any time. A bad value throws, and the old one stays. */
  readonly settings: ControllerSettings;
  /**
   * In m/s, and yours to write. In the air it is in world space. On the ground it is relative to that ground
   * and level, with the speed along the surface as its length. Giving it an upward part leaves the ground.
   */
  readonly velocity = new Vector3();
  /** The unit vector opposite to gravity. */
  readonly up = new Vector3(0, 1, 0);
  /** What it stands on. */
  readonly ground: Ground = {
    point: new Vector3(),
    normal: new Vector3(0, 1, 0),
    velocity: new Vector3(),
    collider: null,
  };
  /** The walls, ceilings, bodies and characters that stopped it on the last tick. */
  readonly contacts: readonly Contact[] = [];
  /** This tick's root motion. Change or supply it at the `rootMotion` stage. */
  readonly rootMotion = new RootMotionRequest();
  /** Your own movement rules, or null for the built-in ones. */
  mode: MovementMode | null = null;
  /** How it answers its input, or null for the sharpness settings. */
  handling: Handling | null = null;
  /** Scales `requestedSpeed`, as water or mud would. It is not saved, so set it in a predicted system. */
  speedFactor = 1;
  /** Where it is. It is the entity's `transform`. */
  transform: Transform = { position: new Vector3(), rotation: new Quaternion() };
  /** What it is asked to do. It is the entity's `control`. */
  control: Control = { move: new Vector3(), jump: false };
  /** Obeyed in place of `control` for the rest of this tick, as a mount obeys its rider. Each tick begins with null. */
  controlOverride: Control | null = null;
  /** A kinematic body whose origin is at the feet. Join things to it, but leave moving it to the controller. */
  body!: RigidBody;
  /** The capsule, which rays, sensors and other characters meet. */
  collider!: Collider;

  /** @internal */
  readonly state = new ControllerState();
  /** @internal The settings without their guard, which would slow every read. */
  readonly tuning: ControllerSettings;
  /** @internal */
  readonly world: ControllerWorld;
  /** @internal How other characters see it. */
  surface!: Surface;
  /** @internal Where Rapier last listed its collider. */
  colliderSlot = 0;
  /**
   * @internal The version of the scenery at which its clearing last held, or 0 if it has none. Whatever changes its
   * place, its ground or its settings from outside the solver must zero this, as `wake` does.
   */
  clearedAt = 0;
  /** @internal Highest first. The list is replaced, never changed, so that one can end while they are told. */
  takeovers = NO_TAKEOVERS;
  /** Whether a takeover has it ignore `control`. Read only. */
  ignoresControl = false;
  /** How many times it has been teleported or restored. Whatever follows it smoothly should cut when this changes. */
  cuts = 0;
  /** @internal Whether an action keeps `control` from this. */
  isBlocked: ((what: 'jump' | 'crouch' | 'turn') => boolean) | undefined;
  /** @internal It sits this tick out, but for going along with its ground. */
  isSkipped = false;
  /** @internal Moves what is drawn, while an error of prediction melts away. */
  drawnOffset: { apply(alpha: number, position: Vector3, rotation: Quaternion): void } | undefined;
  private ignoredBodies: RigidBody[] | undefined;

  /** @internal */
  constructor(world: ControllerWorld, settings: ControllerSettings) {
    this.world = world;
    this.tuning = settings;
    this.settings = guardSettings(settings, this);
  }

  /** The Rapier world that its capsule is in. */
  get physics(): World {
    return this.world.physics;
  }

  /** Where its feet are. Unlike `transform`, it cannot be written. */
  get position(): Readonly<Vector3> {
    return this.state.position;
  }

  /** How it is turned. */
  get rotation(): Readonly<Quaternion> {
    return this.state.rotation;
  }

  /** Where its feet were as the last tick began. */
  get previousPosition(): Readonly<Vector3> {
    return this.state.previousPosition;
  }

  /** How it was turned as the last tick began. */
  get previousRotation(): Readonly<Quaternion> {
    return this.state.previousRotation;
  }

  /** At the `beforePhysics` stage: where its feet are expected to be once the tick is over. */
  get expectedPosition(): Readonly<Vector3> {
    return this.state.bodyPosition;
  }

  /** The capsule's radius now, in metres. It lags the setting until there is room. */
  get radius(): number {
    return this.state.radius;
  }

  /** The capsule's height now, in metres, crouching or not. */
  get height(): number {
    return this.state.height;
  }

  /** How far along `up` it is drawn from its feet while the picture catches up after a step, in metres. */
  get stepSmoothingOffset(): number {
    return this.state.stepSmoothingOffset;
  }

  /** The gravity that it feels, in m/s². */
  get gravity(): Readonly<Vector3> {
    return this.state.gravity;
  }

  /** The velocity of the ground that it stands on, or in the air, of the ground that it left. In m/s. */
  get baseVelocity(): Readonly<Vector3> {
    return this.state.grounded ? this.ground.velocity : this.state.baseVelocity;
  }

  /** How fast that ground turns about `up`, in rad/s. */
  get baseSpin(): number {
    return this.state.baseSpin;
  }

  /** What defaults that are lengths are multiplied by: 1 for a height from 1 to 2.7 m, and in proportion beyond. */
  get sizeFactor(): number {
    return sizeFactorOf(this.tuning.height);
  }

  /** Whether its body has been freed. */
  get removed(): boolean {
    return this.state.removed;
  }

  /** What moves it: the `name` of the highest takeover, or else `mode` for a function in `mode`, or else `default`. */
  get mover(): string {
    return this.takeovers[0]?.name ?? (this.mode ? 'mode' : 'default');
  }

  /** The control that it obeys: `control` or its override, or one that asks for nothing while a takeover ignores those. */
  get intent(): Readonly<Control> {
    return this.ignoresControl ? NO_INTENT : (this.controlOverride ?? this.control);
  }

  /** Whether it stands on ground. After a spawn or a teleport, it is found before the next tick's systems run. */
  get grounded(): boolean {
    return this.state.grounded;
  }

  /** Whether it stands still among still things, so that ticks skip it. It wakes by itself, and no result changes. */
  get sleeping(): boolean {
    return this.state.sleeping;
  }

  /** Whether the capsule is at its crouching height, by choice or for lack of room. */
  get crouching(): boolean {
    return this.state.crouching;
  }

  /** Whether `control.jump` would take off now: on the ground, or within `coyoteTime` of walking off it. */
  get canJump(): boolean {
    return this.state.grounded || this.state.coyoteLeft > TIMER_SLACK;
  }

  /** True from take-off until the next tick's movement, so that a system at any stage sees each jump. */
  get jumped(): boolean {
    return this.state.jumped;
  }

  /** The sensors that it overlaps. */
  get sensors(): readonly Collider[] {
    return this.state.sensors;
  }

  /** The ground speed that `control` asks for, in m/s. */
  get requestedSpeed(): number {
    return readRequest(this).speed;
  }

  /** While false, the character stays where it is and nothing collides with its capsule. */
  get enabled(): boolean {
    return this.state.enabled;
  }

  set enabled(enabled: boolean) {
    this.checkAlive('enable or disable');
    if (enabled === this.state.enabled) return;
    this.state.enabled = enabled;
    this.collider.setEnabled(enabled);
    this.forgetSurroundings();
  }

  /** Puts the feet at `position`, at rest, with no smear in the picture. It gets out of any geometry there. */
  teleport(position: Vector3Like, rotation?: QuaternionLike): void {
    this.checkAlive('teleport');
    this.setPlace('teleport to', position, rotation);
    this.forgetSurroundings();
    this.world.place(this);
    this.cuts++;
    for (const takeover of this.takeovers) takeover.onTeleport?.();
  }

  /**
   * Moves a disabled character, for a takeover that carries it. Unlike a teleport, the move is drawn smoothly and
   * ends nothing. Call it at the `afterPhysics` stage, or just before enabling the character again.
   */
  carryTo(position: Vector3Like, rotation?: QuaternionLike): void {
    this.checkAlive('carry');
    if (this.state.enabled)
      throw new Error('carryTo() needs a disabled character. Clear `enabled`, or teleport it.');
    this.setPlace('be carried to', position, rotation);
    writeTransform(this);
  }

  /** Has `takeover` move the character whenever nothing outranks it, until `handBack`. No setting is changed. */
  takeOver(takeover: Takeover): void {
    checkNumber("A takeover's priority", takeover?.priority);
    const others = this.takeovers.filter((other) => other !== takeover);
    this.setTakeovers([takeover, ...others].sort((a, b) => b.priority - a.priority));
  }

  /** Ends a takeover. It is safe at any time, and more than once. */
  handBack(takeover: Takeover): void {
    this.setTakeovers(this.takeovers.filter((other) => other !== takeover));
  }

  /** Has it pass through a body, such as one that it carries. Returns what undoes that. It is not saved. */
  ignoreBody(body: RigidBody): () => void {
    const bodies = (this.ignoredBodies ??= []);
    let isIgnored = true;
    bodies.push(body);
    this.clearedAt = 0;
    return () => {
      if (isIgnored) bodies.splice(bodies.indexOf(body), 1);
      isIgnored = this.state.sleeping = false;
    };
  }

  /** Whether `ignoreBody` has it pass through this body. */
  ignores(body: RigidBody | null): boolean {
    return this.ignoredBodies !== undefined && this.ignoredBodies.includes(body!);
  }

  /** Changes the velocity by `impulse`, in N·s, over `settings.mass`. It works under root motion too. */
  addImpulse(impulse: Vector3Like): void {
    this.checkAlive('push');
    change.copy(checkUsable('The impulse', impulse)).divideScalar(this.tuning.mass);
    this.state.sleeping = false;
    this.velocity.add(change);
    this.state.fallSpeed += change.dot(this.up);
    this.state.shove.add(flatten(change, this.up));
  }

  /** Takes off now, on the ground or not, at `speed` m/s or else as the settings say. */
  jump(speed?: number): void {
    this.checkAlive('jump');
    const { state, velocity, up } = this;
    const { jumpHeight, jumpSpeed } = this.tuning;
    speed ??= jumpHeight === null ? jumpSpeed : Math.sqrt(2 * state.gravity.length() * jumpHeight);
    checkNumber('The speed of a jump', speed, 0, LARGEST_MAGNITUDE);
    flatten(velocity, up).addScaledVector(up, speed + state.baseVelocity.dot(up));
    state.jumping = state.jumped = state.jumpedSinceMove = true;
    state.jumpBufferLeft = state.heightWeight = 0;
    this.world.emit('jumped', this, { speed });
    this.leaveGround();
  }

  /** Lets go of the ground and takes on its velocity. */
  leaveGround(): void {
    const { state, ground } = this;
    state.coyoteLeft = 0;
    if (!state.grounded) return;
    state.grounded = state.sleeping = false;
    this.clearedAt = 0;
    this.velocity.add(state.baseVelocity.copy(ground.velocity));
    state.turningBase = state.baseSpin === 0 ? null : ground.collider;
    state.groundSpeed = 0;
    ground.velocity.set(0, 0, 0);
    ground.collider = null;
    this.world.emit('leftGround', this, {});
  }

  /** Writes the pose to draw at `alpha`, from 0 (the tick before last) to 1 (the last), smoothed over steps. */
  interpolate(alpha: number, position: Vector3, rotation: Quaternion): void {
    const { state } = this;
    const offset =
      state.previousStepSmoothingOffset +
      (state.stepSmoothingOffset - state.previousStepSmoothingOffset) * alpha;
    position.lerpVectors(state.previousPosition, state.position, alpha).addScaledVector(this.up, offset);
    rotation.slerpQuaternions(state.previousRotation, state.rotation, alpha);
    this.drawnOffset?.apply(alpha, position, rotation);
  }

  /** @internal Has the next tick solve it in full, and its neighbours look at it again. */
  wake(): void {
    this.state.sleeping = false;
    this.clearedAt = 0;
    this.world.solver.surfaces.characters.update(this);
  }

  private setTakeovers(takeovers: readonly Takeover[]): void {
    const wasCarried = this.takeovers.some(({ carries }) => carries);
    const isCarried = takeovers.some(({ carries }) => carries);
    this.takeovers = takeovers;
    this.ignoresControl = takeovers.some(({ ignoresControl }) => ignoresControl);
    if (isCarried === wasCarried) return;
    // A removed character may be added again, and must not come back disabled.
    if (this.state.removed || !this.body.isValid()) this.state.enabled = !isCarried;
    else this.enabled = !isCarried;
  }

  private setPlace(purpose: string, position: Vector3Like, rotation: QuaternionLike | undefined): void {
    checkUsable(`The position to ${purpose}`, position);
    if (rotation) {
      const { x, y, z, w } = checkQuaternion(`The rotation to ${purpose}`, rotation);
      alignWithUp(this.state.rotation.set(x, y, z, w).normalize(), this.up);
    }
    this.state.position.copy(position);
  }

  private forgetSurroundings(): void {
    const { state, ground } = this;
    this.wake();
    state.placed = true;
    state.grounded = state.jumping = state.blendingInput = false;
    state.coyoteLeft = state.heightWeight = 0;
    state.stepSmoothingOffset = state.previousStepSmoothingOffset = state.freshStepOffset = 0;
    state.groundSpeed = state.baseSpin = 0;
    state.turningBase = state.jam = null;
    state.baseVelocity.set(0, 0, 0);
    state.shove.set(0, 0, 0);
    state.shortfall.set(0, 0, 0);
    state.gravityGain.set(0, 0, 0);
    this.velocity.set(0, 0, 0);
    ground.velocity.set(0, 0, 0);
    ground.collider = null;
    (this.contacts as Contact[]).length = 0;
  }

  /** @internal */
  checkAlive(verb: string): void {
    if (!this.state.removed && this.body.isValid()) return;
    throw new Error(`Cannot ${verb} a character that was removed. Spawn a new one.`);
  }
}
