import type { Collider, RigidBody } from '@dimforge/rapier3d-compat';
import { Quaternion, Vector3, type QuaternionLike, type Vector3Like } from 'three';
import { checkNumber, checkQuaternion } from '../common/checks.js';
import type { SavedFields } from '../common/saved.js';
import type { Control, Transform } from './control.js';
import { ControllerState, TIMER_SLACK } from './controller-state.js';
import type { ControllerWorld } from './controller-world.js';
import type { Surface } from './geometry/surface.js';
import { checkUsable, LARGEST_MAGNITUDE } from './input.js';
import { flatten } from './maths.js';
import { alignWithUp } from './orientation.js';
import { RootMotionRequest } from './root-motion-request.js';
import { saveController } from './saving/fields.js';
import { guardSettings, type ControllerSettings } from './settings.js';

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
  /** Where it is. It is the entity's `transform`. */
  transform: Transform = { position: new Vector3(), rotation: new Quaternion() };
  /** What it is asked to do. It is the entity's `control`. */
  control: Control = { move: new Vector3(), jump: false };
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

  /** @internal */
  constructor(world: ControllerWorld, settings: ControllerSettings) {
    this.world = world;
    this.tuning = settings;
    this.settings = guardSettings(settings, this);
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
    const { x, y, z } = this.control.move;
    const length = Math.sqrt(x * x + y * y + z * z);
    if (!Number.isFinite(length)) return 0;
    const { groundMaxSpeed, crouchSpeedFactor } = this.tuning;
    return Math.min(length, 1) * groundMaxSpeed * (this.state.crouching ? crouchSpeedFactor : 1);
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
    checkUsable('The position to teleport to', position);
    const { state } = this;
    if (rotation) {
      const { x, y, z, w } = checkQuaternion('The rotation to teleport to', rotation);
      alignWithUp(state.rotation.set(x, y, z, w).normalize(), this.up);
    }
    state.position.copy(position);
    this.forgetSurroundings();
    this.world.place(this);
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
    flatten(velocity, up).addScaledVector(up, speed);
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
    this.velocity.add(ground.velocity);
    ground.velocity.set(0, 0, 0);
    ground.collider = null;
    this.world.emit('leftGround', this, {});
  }

  /** Writes the pose to draw at `alpha`, from 0 (the tick before last) to 1 (the last), gliding over steps. */
  interpolate(alpha: number, position: Vector3, rotation: Quaternion): void {
    const { state } = this;
    const glide = state.previousGlide + (state.glide - state.previousGlide) * alpha;
    position.lerpVectors(state.previousPosition, state.position, alpha).addScaledVector(this.up, glide);
    rotation.slerpQuaternions(state.previousRotation, state.rotation, alpha);
  }

  /**
   * @internal Everything that decides what it does next: its state, ground, contacts, sensors, pending root motion,
   * settings, and the objects that `transform` and `control` point at now. Bodies and colliders go by handle.
   * `mode` and `settings.filter` are functions, and are left out.
   */
  save(): SavedFields {
    this.checkAlive('save');
    return saveController(this);
  }

  /**
   * @internal Takes on a state from `save`, alone, in a Rapier world that was not restored. It may come from another
   * controller in another simulation. The body and the capsule are moved and resized to match, and the ground,
   * contacts and sensors are found by where they are, whatever their handles here. It writes into the objects that
   * `transform` and `control` point at, keeps `mode` and `settings.filter`, and raises no event. If a field is
   * missing, it throws and changes nothing. After restoring Rapier, use `ControllerWorld.load` instead.
   */
  load(saved: SavedFields): void {
    this.checkAlive('load');
    this.world.loadAlone(this, saved);
  }

  /** @internal Has the next tick solve it in full, and its neighbours look at it again. */
  wake(): void {
    this.state.sleeping = false;
    this.world.solver.surfaces.crowd.update(this);
  }

  private forgetSurroundings(): void {
    const { state, ground } = this;
    this.wake();
    state.placed = true;
    state.grounded = state.jumping = state.blendingInput = false;
    state.coyoteLeft = state.heightWeight = 0;
    state.glide = state.previousGlide = state.freshGlide = 0;
    state.shove.set(0, 0, 0);
    state.shortfall.set(0, 0, 0);
    state.gravityGain.set(0, 0, 0);
    this.velocity.set(0, 0, 0);
    ground.velocity.set(0, 0, 0);
    ground.collider = null;
    (this.contacts as Contact[]).length = 0;
  }

  private checkAlive(verb: string): void {
    if (!this.state.removed && this.body.isValid()) return;
    throw new Error(`Cannot ${verb} a character that was removed. Spawn a new one.`);
  }
}
