import type { Collider } from '@dimforge/rapier3d-compat';
import type { Capsule, Entity } from '../../core/components.js';
import type { EventQueue } from '../../core/events.js';
import { FIELD, FLAG, hasFlag } from '../motion.js';
import type { Track } from './track.js';

/**
 * A puppet finds its own ground, so it lands on the right tick. But its track cuts corners, and props and limbs are not
 * quite where they were. This holds it to the server's word on whether it left the ground, and how often.
 */
export class Footing {
  private landings: number;
  private isGrounded: boolean;
  private lastGround: Collider | null = null;
  private fallSpeed = 0;

  constructor(
    private readonly events: EventQueue,
    private readonly entity: Entity & Capsule,
    private readonly track: Track,
  ) {
    const { motion } = track.from.sample!;
    this.landings = motion[FIELD.landings];
    this.isGrounded = hasFlag(motion, FLAG.grounded);
  }

  /** Call once the capsule is solved. */
  settle(): void {
    const { events, entity, track } = this;
    const { state, ground, velocity, up } = entity.controller;
    const [from, to] = [track.from.sample!.motion, track.to.sample!.motion];
    const isLandingDue = this.landings < to[FIELD.landings];
    const mayFly = isLandingDue || !hasFlag(to, FLAG.grounded);
    if (events.pending.length > 0) {
      events.pending = events.pending.filter(
        ({ type, event }) =>
          (type !== 'landed' && type !== 'leftGround') || (event as { entity: Entity }).entity !== entity,
      );
    }
    if (!state.grounded && state.enabled && !mayFly && this.lastGround?.isValid()) {
      state.grounded = true;
      ground.collider = this.lastGround;
      ground.velocity.copy(state.baseVelocity);
      velocity.sub(state.baseVelocity).projectOnPlane(up);
      state.baseVelocity.set(0, 0, 0);
    }
    if (state.grounded) this.lastGround = ground.collider;
    else this.fallSpeed = Math.max(-velocity.dot(up) + state.baseVelocity.dot(up), 0);

    const isOverdue = this.landings < from[FIELD.landings];
    if (this.isGrounded && state.enabled && (isOverdue || (!state.grounded && mayFly)))
      events.push('leftGround', { entity });
    if (isOverdue || (state.grounded && !this.isGrounded && isLandingDue)) {
      this.landings = Math.max(this.landings + 1, from[FIELD.landings]);
      this.isGrounded = true;
      if (this.lastGround)
        events.push('landed', { entity, speed: this.fallSpeed, collider: this.lastGround });
    } else if (!mayFly) this.isGrounded = true;
    else if (!state.grounded) this.isGrounded = false;
  }
}
