import { Matrix4, Quaternion, Vector3 } from 'three';
import {
  MODE_LAYER,
  placeObject,
  PRIORITY,
  type App,
  type Capsule,
  type Entity,
  type Takeover,
} from '../../../core/index.js';
import { holdPose } from '../clips.js';
import type { Carrier } from './carrier.js';
import { besideMount, findRoom, launch } from './dismount.js';
import { easeAcross } from './ease-across.js';
import type { AttachParent } from './find-carrier.js';
import { findObject } from './save-carrier.js';
import { applySeat, seatedClip, type SeatPlan } from './seat.js';
import { Speedometer } from './speedometer.js';

/** Why an attachment ended. `lostParent` is a parent that was removed, fell as a ragdoll, or no longer has the joint. */
export type DetachReason = 'removed' | 'teleported' | 'fell' | 'lostParent';

/** What the attachments of one simulation share. */
export interface SeatHost {
  readonly app: App;
  attached(entity: Entity, details: { parent: AttachParent | undefined }): void;
  detached(entity: Entity, details: { parent: AttachParent | undefined; reason: DetachReason }): void;
}

/** Over a mode's clip, and beneath every action. */
const SEATED = { layer: MODE_LAYER + 100 };
/** In m/s. A carrier that is faster than this is left by the side. */
const MOVING = 0.5;

const matrix = /* @__PURE__ */ new Matrix4();
const position = /* @__PURE__ */ new Vector3();
const rotation = /* @__PURE__ */ new Quaternion();
const scale = /* @__PURE__ */ new Vector3();

/** Fills `position` and `rotation`. An object that is scaled to nothing, or given a bad number, has no place. */
function takePlace(world: Matrix4): boolean {
  world.decompose(position, rotation, scale);
  return Number.isFinite(position.lengthSq() + rotation.lengthSq()) && world.determinant() !== 0;
}

/** A character's place on a parent. It is also `entity.attachment`. */
export class Attachment {
  /** The capsule stays upright. This, times `transform.rotation`, is how the rider was turned at the last tick. Read only. */
  readonly tilt = new Quaternion();
  /** @internal Where the parent was at the last tick, and at the one before. */
  readonly place = {
    position: new Vector3(),
    rotation: new Quaternion(),
    previousPosition: new Vector3(),
    previousRotation: new Quaternion(),
  };
  /** @internal */
  readonly speedometer = new Speedometer();
  /** @internal The last pass of a system that has dealt with it. */
  pass = -1;
  private reason: DetachReason = 'removed';

  /** @internal */
  constructor(
    private readonly host: SeatHost,
    /** @internal */
    readonly entity: Entity & Capsule,
    /** @internal */
    public carrier: Carrier,
    /** @internal */
    public plan: SeatPlan,
  ) {}

  /** The entity that it rides, or else the body or object. Undefined if a load could not find that. */
  get parent(): AttachParent | undefined {
    const { entity, ownBody, object } = this.carrier;
    return entity ?? ownBody ?? object;
  }

  /** The character that the rider's `control` steers, if any. */
  get mount(): (Entity & Capsule) | undefined {
    const { entity } = this.carrier;
    return this.plan.steer && entity?.controller ? (entity as Entity & Capsule) : undefined;
  }

  /** Gets off, where there is room and with the parent's velocity. It is safe to repeat. */
  remove(): void {
    this.end('removed');
  }

  /** @internal */
  end(reason: DetachReason): void {
    if (this.entity.attachment !== this) return;
    this.reason = reason;
    this.host.app.world.removeComponent(this.entity, 'attachment');
  }

  /** @internal Makes it the entity's attachment, and puts the entity in its seat at once. */
  start(): this {
    const { entity, host, place } = this;
    const { controller } = entity;
    const [from, fromRotation] = [controller.position.clone(), controller.rotation.clone()];
    entity.attachment?.remove();
    host.app.world.addComponent(entity, 'attachment', this);
    this.follow(0);
    this.check();
    place.previousPosition.copy(place.position);
    place.previousRotation.copy(place.rotation);
    easeAcross(host.app, entity, from, fromRotation);
    host.attached(entity, { parent: this.parent });
    return this;
  }

  /** @internal Takes the character over. The result lets it go. */
  connect(): () => void {
    const { entity, carrier, host } = this;
    const { controller } = entity;
    const takeover: Takeover = {
      name: 'attachment',
      priority: PRIORITY.attachment,
      carries: true,
      ignoresControl: true,
      looksGrounded: true,
      onTeleport: () => this.end('teleported'),
    };
    this.reason = 'removed';
    findObject(host.app, carrier);
    controller.takeOver(takeover);
    // A disabled capsule meets nothing, but the camera that follows it would.
    const stopIgnoring = carrier.body && controller.ignoreBody(carrier.body);
    return () => {
      stopIgnoring?.();
      const { sim } = host.app;
      if (sim.restoring || sim.disposed) return controller.handBack(takeover);
      const isGone = controller.removed || this.reason === 'teleported' || entity.ragdoll?.state === 'fallen';
      if (isGone) controller.handBack(takeover);
      else this.dismount(takeover);
      if (entity.animator) holdPose(entity.animator, undefined, SEATED);
      host.detached(entity, { parent: this.parent, reason: this.reason });
    };
  }

  /** @internal Ends it if the rider has fallen or the parent is gone. Returns whether it goes on. */
  check(): boolean {
    if (this.entity.ragdoll?.state === 'fallen') this.end('fell');
    else if (this.carrier.isLost(this.host.app)) this.end('lostParent');
    return this.entity.attachment === this;
  }

  /** @internal */
  animate(): void {
    const { entity, carrier, plan } = this;
    if (entity.animator) holdPose(entity.animator, seatedClip(entity, carrier, plan), SEATED);
  }

  /** @internal Puts the capsule where the parent has it now. `dt` is 0 between ticks. */
  follow(dt: number): void {
    const { entity, carrier, place, speedometer } = this;
    const { controller } = entity;
    if (!takePlace(carrier.read(matrix))) return;
    if (dt > 0) {
      place.previousPosition.copy(place.position);
      place.previousRotation.copy(place.rotation);
    }
    place.position.copy(position);
    place.rotation.copy(rotation.normalize());
    applySeat(entity, carrier, this.plan, position, rotation);
    if (dt > 0) speedometer.track(carrier, controller.position, position, dt);
    // Pose steps and cameras must not smooth across a teleport of the parent.
    const leap = position.distanceTo(controller.position) - controller.velocity.length() * dt;
    if (dt > 0 && leap > controller.height) controller.cuts++;
    // The user may have enabled the capsule by hand.
    controller.enabled = false;
    controller.carryTo(position, rotation);
    speedometer.read(carrier, position, controller.velocity);
    this.tilt.copy(controller.rotation).invert().premultiply(rotation);
  }

  /** @internal Puts the linked object on the parent as this frame draws that. */
  present(alpha: number): void {
    const { entity, carrier, place } = this;
    if (!entity.object3d || entity.ragdoll?.state === 'fallen' || carrier.isGone(this.host.app)) return;
    const mount = carrier.entity?.controller;
    if (carrier.readDrawn(alpha, matrix)) {
      if (!takePlace(matrix)) return;
    } else if (mount) mount.interpolate(alpha, position, rotation);
    else {
      position.lerpVectors(place.previousPosition, place.position, alpha);
      rotation.slerpQuaternions(place.previousRotation, place.rotation, alpha);
    }
    applySeat(entity, carrier, this.plan, position, rotation.normalize());
    placeObject(entity.object3d, position, rotation);
  }

  private dismount(takeover: Takeover): void {
    const { entity, carrier, host } = this;
    const { controller } = entity;
    if (!carrier.isGone(host.app)) this.follow(0);
    const velocity = controller.velocity.clone();
    const [from, fromRotation] = [
      controller.position.clone(),
      controller.rotation.clone().premultiply(this.tilt),
    ];
    const body = carrier.body?.isValid() ? carrier.body : undefined;
    controller.enabled = false;
    const mount = carrier.entity?.controller;
    if (mount) controller.carryTo(besideMount(controller, mount));
    controller.carryTo(findRoom(controller, body, !!mount || velocity.length() > MOVING));
    controller.handBack(takeover);
    launch(controller, velocity, body);
    easeAcross(host.app, entity, from, fromRotation);
  }
}
