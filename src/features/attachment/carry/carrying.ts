import type { RigidBody } from '@dimforge/rapier3d-compat';
import { Quaternion, Vector3, type Vector3Like } from 'three';
import {
  checkVector,
  type Action,
  type App,
  type Character,
  type CharacterAsset,
  type Controller,
  type Entity,
  type Follower,
} from '../../../core/index.js';
import { createCorrection, startCorrection, Terrain } from '../../ik/index.js';
import { actionIn, chooseClip, holdPose } from '../clips.js';
import { driveProp, launchProp, placeProp } from './drive-prop.js';
import { Grip } from './grip.js';
import { putHandsOn } from './hands-on-prop.js';
import { Holder } from './holder.js';
import { expectFeet, stopAtWalls } from './walls.js';

/** Why a prop was let go. It is `snagged` if something held it back or stood on it, and `lost` if it or its body was removed. */
export type DropReason = 'dropped' | 'snagged' | 'handsBusy' | 'lost';

/** What the carriers of one simulation share. */
export interface CarryHost {
  readonly app: App;
  isStoodOn(body: RigidBody): boolean;
  pickedUp(entity: Entity, details: { prop: Entity | undefined }): void;
  dropped(entity: Entity, details: { prop: Entity | undefined; reason: DropReason }): void;
  threw(entity: Entity, details: { prop: Entity | undefined; velocity: Vector3 }): void;
}

/** Over a seated pose and beneath every action, with the throw above it. */
const HOLDING = { layer: -800, mask: 'upperBody' };
const THROWING = { layer: -799, mask: 'upperBody', rootMotion: false, fade: 0.1 };
/** In seconds: how long a prop takes to come to the hands, and how long it may be out of them. */
const LIFT_TIME = 0.4;
const SNAG_TIME = 0.4;
/** On a client, the seconds for which a prop flies on by itself once the player has let it go. */
const LOCAL_TIME = 1.5;
/** In m/s for a person, in its own frame. */
const THROW = { x: 0, y: 3, z: 6 };
/** Whatever has one of these as its mover needs its hands. */
const BUSY = ['getUp', 'mantle', 'vault', 'pair', 'swim', 'ladder', 'hang', 'climb'];

const position = /* @__PURE__ */ new Vector3();
const rotation = /* @__PURE__ */ new Quaternion();
const velocity = /* @__PURE__ */ new Vector3();
const arm = /* @__PURE__ */ new Vector3();
const away = /* @__PURE__ */ new Vector3();

/** A mode that carries the capsule, as on a ladder or a ledge, holds on with the hands too. */
export function areHandsBusy({ controller, attachment }: Character): boolean {
  return BUSY.includes(controller.mover) || (!controller.enabled && !attachment);
}

/** A character's hold on a prop. It is also `entity.carrying`. */
export class Carrying {
  /** @internal */
  readonly grip = new Grip();
  /** @internal The options, as they are saved. */
  clips: { hold: string | false | null; throw: string | false | null } = { hold: null, throw: null };
  /** @internal The velocity of a throw that is under way, in the character's frame. */
  launch: Vector3 | undefined;
  /** @internal The state of the prop, which only whole ticks move. */
  readonly progress = { heldFor: 0, snaggedFor: 0, feet: new Vector3() };
  /** @internal A load found that the prop is gone. */
  isPropMissing = false;
  /** From the feet to the middle of the prop in this tick, in world axes. */
  private readonly hold = new Vector3();
  /** How much the walls changed the character's velocity in this tick. */
  private readonly braking = new Vector3();
  private tools: { character: CharacterAsset; holder: Holder; terrain: Terrain } | undefined;
  private mount: { controller: Controller; stopIgnoring: () => void } | undefined;
  private reason: DropReason | 'thrown' = 'dropped';

  /** @internal */
  constructor(
    private readonly host: CarryHost,
    /** @internal */
    readonly entity: Character,
    /** What is held. Undefined only where a character was restored alone, and the prop is not known. */
    public prop: (Entity & Follower) | undefined,
  ) {}

  /** Whether a throw has begun, and has yet to let go. */
  get throwing(): boolean {
    return this.launch !== undefined;
  }

  /** Lets go. The prop keeps the character's velocity. It is safe to repeat. */
  drop(): void {
    this.release('dropped');
  }

  /**
   * Plays the throw, and lets go as it does. With no clip, it lets go on the next tick. `velocity` is in m/s and in
   * world space, and adds to the character's own. It turns with the character until then. Default: 6 ahead and 3 up.
   */
  throw(velocity?: Vector3Like): void {
    const { character, controller, animator } = this.entity;
    if (velocity !== undefined) checkVector('The velocity of a throw', velocity);
    if (this.entity.carrying !== this || this.launch) return;
    this.launch = velocity
      ? new Vector3().copy(velocity).applyQuaternion(controller.rotation.clone().invert())
      : new Vector3().copy(THROW).multiplyScalar(Math.sqrt(controller.sizeFactor));
    const clip = chooseClip(character, 'throw', this.clips.throw);
    if (clip) animator.play(clip, THROWING);
  }

  /** @internal Has the capsule pass through the prop, and the hands hold it. The result undoes that. */
  connect(): () => void {
    const { entity, prop, grip, host } = this;
    const { sim } = host.app;
    this.reason = 'dropped';
    const stopIgnoring = prop && entity.controller.ignoreBody(prop.follow.body);
    this.clearMount(entity.attachment?.carrier.entity?.controller);
    const create = (): ReturnType<typeof putHandsOn> => putHandsOn(entity, prop!, grip);
    const fade = this.progress.heldFor > LIFT_TIME ? 0 : 0.2;
    const hands = prop && startCorrection(createCorrection(sim, entity, create, { fade }));
    return () => {
      stopIgnoring?.();
      this.clearMount(undefined);
      hands?.remove(sim.restoring ? 0 : 0.08);
      if (sim.restoring || sim.disposed) return;
      holdPose(entity.animator, undefined, HOLDING);
      if (this.reason === 'thrown') return;
      actionIn(entity.animator, THROWING.layer)?.stop();
      host.dropped(entity, { prop, reason: this.reason });
    };
  }

  /** @internal Runs before the animator, also in `stepCharacter`. */
  animate(): void {
    const { character, animator } = this.entity;
    if (!character.humanoid || areHandsBusy(this.entity)) return this.end('handsBusy');
    this.clearMount(this.entity.attachment?.carrier.entity?.controller);
    holdPose(animator, chooseClip(character, 'carry', this.clips.hold), HOLDING);
  }

  /** @internal Finds where the prop belongs in this tick, and stops the character if that is in a wall. */
  aim(dt: number): void {
    const { entity, hold, braking, grip } = this;
    if (!entity.character.humanoid) return this.end('handsBusy');
    if (this.tools?.character !== entity.character)
      this.tools = {
        character: entity.character,
        holder: new Holder(entity),
        terrain: new Terrain(entity.controller.physics, entity.controller),
      };
    this.tools.holder
      .findHold(grip.half, this.throwAction, hold)
      .applyQuaternion(this.readRotation(rotation));
    braking.copy(entity.controller.velocity);
    stopAtWalls(this.tools.terrain, rotation, hold, grip.half, dt);
    braking.subVectors(entity.controller.velocity, braking);
  }

  /** @internal Sends the prop after the hands, or lets it go. It runs only in whole ticks. */
  moveProp(dt: number): void {
    const { entity, prop, grip, progress, host } = this;
    const { controller } = entity;
    if (entity.remote) return;
    if (!prop) return this.isPropMissing ? this.end('lost') : undefined;
    // The server's prop is drawn in the past, and would trail a predicted carrier.
    prop.remote?.simulateFor(LOCAL_TIME);
    const { body } = prop.follow;
    if (!host.app.world.has(prop) || !body.isValid() || !body.isDynamic()) return this.end('lost');
    if (this.isThrowDue) return this.release('thrown');
    // It is driven with no limit of force, and would whirl whoever stood on it.
    if (host.isStoodOn(body)) return this.release('snagged');

    this.readRotation(rotation);
    arm
      .copy(grip.origin)
      .applyQuaternion(rotation)
      .add(this.hold)
      .addScaledVector(controller.up, controller.stepSmoothingOffset);
    rotation.multiply(grip.turn);
    velocity.addVectors(controller.velocity, controller.ground.velocity);
    // A teleport, or a move into a seat, takes the prop along.
    const leap = progress.feet.distanceTo(controller.position) - velocity.length() * dt;
    position.addVectors(controller.position, arm);
    if (leap > controller.radius) placeProp(body, position, rotation);
    const isAway =
      progress.heldFor > LIFT_TIME &&
      position.distanceTo(body.translation(away)) > this.tools!.holder.armLength;
    progress.snaggedFor = isAway ? progress.snaggedFor + dt : 0;
    if (progress.snaggedFor > SNAG_TIME) return this.release('snagged');

    expectFeet(this.tools!.terrain, position).add(arm).addScaledVector(this.braking, dt);
    driveProp(
      controller.physics,
      body,
      position,
      rotation,
      velocity,
      dt / Math.max(LIFT_TIME - progress.heldFor, dt),
      dt,
    );
    progress.heldFor = Math.min(progress.heldFor + dt, 2 * LIFT_TIME);
    progress.feet.copy(controller.position).addScaledVector(velocity, dt);
  }

  /** @internal Ends a throw that is due where `moveProp` has not: in `stepCharacter`, which leaves the prop alone. */
  finishThrow(): void {
    if (this.isThrowDue) this.end('thrown');
  }

  /** Has a rider's mount pass through the prop too, in place of the last mount. */
  private clearMount(controller: Controller | undefined): void {
    if (controller === this.mount?.controller) return;
    this.mount?.stopIgnoring();
    this.mount = controller &&
      this.prop && { controller, stopIgnoring: controller.ignoreBody(this.prop.follow.body) };
  }

  private get throwAction(): Action | undefined {
    return this.launch && actionIn(this.entity.animator, THROWING.layer);
  }

  /** A throw whose clip is stopped lets go at once. */
  private get isThrowDue(): boolean {
    const action = this.throwAction;
    return !!this.launch && (!action || action.time >= this.tools!.holder.releaseOf(action.clip));
  }

  private readRotation(out: Quaternion): Quaternion {
    const { controller, attachment } = this.entity;
    out.copy(controller.rotation);
    return attachment ? out.premultiply(attachment.tilt) : out;
  }

  private release(reason: DropReason | 'thrown'): void {
    const { entity, prop } = this;
    const { controller } = entity;
    if (entity.carrying !== this) return;
    const flight = controller.velocity.clone().add(controller.ground.velocity);
    if (reason === 'thrown') flight.add(this.launch!.clone().applyQuaternion(controller.rotation));
    if (prop?.follow.body.isValid() && !controller.removed) launchProp(prop.follow.body, flight);
    this.end(reason);
    if (reason === 'thrown') this.host.threw(entity, { prop, velocity: flight });
  }

  private end(reason: DropReason | 'thrown'): void {
    this.reason = reason;
    this.launch = undefined;
    this.host.app.world.removeComponent(this.entity, 'carrying');
  }
}
