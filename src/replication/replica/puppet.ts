import { Quaternion, Vector3 } from 'three';
import { carryBody } from '../../character/body.js';
import { PRIORITY, type Control, type Controller, type Takeover } from '../../character/index.js';
import { writeTransform } from '../../character/input.js';
import { FIELD, FLAG, hasFlag, PER_METRE, readFace, readMove } from '../motion.js';
import { stateOf } from '../sample.js';
import type { Track } from './track.js';

/** In m/s. Within this, the velocity that the puppet works out itself is smoother than that of its track. */
const VELOCITY_SLACK = 0.6;
/** In metres and radians. A puppet that is this near a track which stands still is left to fall asleep. */
const [NEAR, ALIGNED] = [1e-3, 1e-3];
/** A stick that moves less than this between two updates is going round a curve, and was not flicked. */
const CURVE = 0.3;
const TAKEOVER_FLAGS = FLAG.disabled | FLAG.ignoresControl | FLAG.looksGrounded;

const velocity = /* @__PURE__ */ new Vector3();
const next = /* @__PURE__ */ new Vector3();

/**
 * A capsule that goes where the server's went. It is given the server's stick and is solved as any other is, so that it
 * has ground, contacts, momentum and landings of its own. Then it is put on its track.
 */
export class Puppet {
  private readonly control: Control = { move: new Vector3(), jump: false };
  private readonly face = new Vector3();
  private readonly position = new Vector3();
  private readonly rotation = new Quaternion();
  private takeover: (Takeover & { flags: number }) | undefined;
  private jumps: number | undefined;

  constructor(
    private readonly controller: Controller,
    private readonly track: Track,
    private readonly dt: number,
  ) {}

  /** Puts it on its track at once. */
  cut(): void {
    const { track, position, rotation } = this;
    this.controller.teleport(track.readPosition(position), track.readRotation(rotation));
  }

  /** Puts it on its track, and keeps its ground and its velocity. */
  join(): void {
    this.track.readPosition(this.position);
    this.track.readRotation(this.rotation);
    this.place();
  }

  /** Call after `beginTick`. With `showsControl`, the entity's own `control` says what the server's does. */
  steer(showsControl: boolean): void {
    const { controller, track, control, position, dt } = this;
    velocity.subVectors(track.readPosition(next), position).divideScalar(dt);
    position.copy(next);
    track.readRotation(this.rotation);
    this.followMover();
    this.readControl();
    controller.controlOverride = control;
    if (showsControl)
      Object.assign(controller.control, control, { move: controller.control.move.copy(control.move) });
    if (controller.enabled) this.followVelocity();
    else controller.velocity.copy(velocity);
  }

  /** Call once the capsules are solved. */
  place(): void {
    const { controller, track, position, rotation } = this;
    const { state } = controller;
    const offset = track.field(FIELD.stepOffset) / PER_METRE;
    state.stepSmoothingOffset = offset;
    state.freshStepOffset = 0;
    const isStill = track.from.sample!.motion.every(
      (value, field) => value === track.to.sample!.motion[field],
    );
    const hasStayed =
      next.subVectors(state.position, state.previousPosition).projectOnPlane(controller.up).length() < 1e-9;
    const isNear = state.position.distanceTo(position) < NEAR && state.rotation.angleTo(rotation) < ALIGNED;
    if (isStill && hasStayed && isNear) return;
    state.bodyPosition.copy(state.position.copy(position));
    state.bodyRotation.copy(state.rotation.copy(rotation));
    state.shortfall.set(0, 0, 0);
    carryBody(controller);
    writeTransform(controller);
    controller.wake();
  }

  release(): void {
    if (this.takeover) this.controller.handBack(this.takeover);
    this.takeover = undefined;
  }

  private followMover(): void {
    const { sample } = this.track.from;
    const flags = sample!.motion[FIELD.flags] & TAKEOVER_FLAGS;
    const { mover: name = 'default' } = stateOf(sample!);
    const last = this.takeover;
    if (name === (last?.name ?? 'default') && flags === (last?.flags ?? 0)) return;
    this.takeover = undefined;
    if (name !== 'default' || flags !== 0) {
      this.takeover = {
        name,
        flags,
        // Beneath those that its components make, which have more to say.
        priority: PRIORITY.mode - 1,
        writesVelocity: true,
        carries: (flags & FLAG.disabled) !== 0,
        ignoresControl: (flags & FLAG.ignoresControl) !== 0,
        looksGrounded: (flags & FLAG.looksGrounded) !== 0,
      };
      this.controller.takeOver(this.takeover);
    }
    if (last) this.controller.handBack(last);
  }

  private readControl(): void {
    const { track, control } = this;
    const { motion } = track.nearest;
    readMove(track.from.sample!.motion, control.move);
    readMove(track.to.sample!.motion, next);
    if (control.move.distanceTo(next) < CURVE) {
      const length = control.move.length() + (next.length() - control.move.length()) * track.share;
      control.move.lerp(next, track.share).setLength(length);
    } else readMove(motion, control.move);
    control.face = hasFlag(motion, FLAG.faces) ? readFace(motion, this.face) : null;
    control.crouch = hasFlag(motion, FLAG.crouch);
  }

  private followVelocity(): void {
    const { controller, track } = this;
    const { up, ground } = controller;
    const [from, to] = [track.from.sample!.motion, track.to.sample!.motion];
    const rise = velocity.dot(up) - controller.baseVelocity.dot(up);
    // A jump is known to lie between two updates, and begins where the track leaves the ground.
    const jumps = rise > VELOCITY_SLACK ? to[FIELD.jumps] : Math.max(from[FIELD.jumps], this.jumps ?? 0);
    if (jumps > (this.jumps ?? jumps)) controller.jump();
    this.jumps = jumps;
    const fliesOn = !hasFlag(to, FLAG.grounded);
    if (controller.grounded && fliesOn && (rise > VELOCITY_SLACK || !hasFlag(from, FLAG.grounded)))
      controller.leaveGround();
    if (controller.grounded) {
      const speed = velocity.sub(ground.velocity).projectOnPlane(ground.normal).length();
      velocity.projectOnPlane(up).setLength(speed);
    } else if (!fliesOn) {
      // It lands before the next update, and the track, which cuts that corner, would slow its fall.
      const fall = Math.min(controller.velocity.dot(up), velocity.dot(up));
      velocity.projectOnPlane(up).addScaledVector(up, fall);
    }
    const isOwn =
      controller.grounded && !this.takeover && controller.velocity.distanceTo(velocity) < VELOCITY_SLACK;
    if (!isOwn) controller.velocity.copy(velocity);
  }
}
