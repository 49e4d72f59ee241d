import { Vector3 } from 'three';
import type { Controller } from '../controller.js';
import type { Surface } from '../geometry/surface.js';
import { PieceList } from '../geometry/piece-list.js';
import { flatten } from '../maths.js';
import { Hit } from './hit.js';
import { mobility } from './mobility.js';
import type { Probe } from './probe.js';

/** A body within this many metres is being leaned on. */
const TOUCHING = 0.01;
/** The share of an overlap that a body is sent out by on each tick. */
const OVERLAP_RECOVERY = 0.2;
/** A free body under this share of the character's mass is kicked along, and not stepped on. */
const LOOSE_MASS = 0.1;

const pieces = new PieceList();
const contact = new Hit();
const scratch = new Vector3();
const along = new Vector3();
const impulse = new Vector3();

/** Whether a body shoves the character aside, sooner than the other way round. */
export function isHeavy({ body }: Surface, { tuning }: Controller): boolean {
  return body!.mass() > tuning.mass / 2;
}

export function isLoose({ dynamic, body }: Surface, { tuning, world }: Controller): boolean {
  if (!dynamic || body!.mass() >= LOOSE_MASS * tuning.mass) return false;
  let joints = 0;
  world.physics.impulseJoints.forEachJointHandleAttachedToRigidBody(body!.handle, () => joints++);
  return joints === 0;
}

function speedAlong({ surface, point }: Hit, direction: Vector3): number {
  return surface.velocityAt(point, scratch).dot(direction);
}

/** Gives the body an impulse against `direction`. */
function strike({ surface, point }: Hit, direction: Vector3, amount: number): void {
  surface.body!.applyImpulseAtPoint(impulse.copy(direction).multiplyScalar(-amount), point, true);
}

/** Finds where a body is nearest, and returns the gap. */
function measure(probe: Probe, surface: Surface, dt: number): number {
  const feet = probe.controller.state.position;
  let least = Infinity;
  probe.collect(surface, pieces);
  for (let index = 0; index < pieces.count; index++) {
    const piece = pieces.items[index];
    const gap = probe.gap(piece, feet);
    if (gap >= least) continue;
    least = gap;
    contact.take(piece);
    if (gap > -probe.radius / 2) continue;
    // A fast body may be past the axis already, so run it backward to see which side it came from.
    surface.velocityAt(piece.point, along).multiplyScalar(-dt);
    contact.fraction = 1;
    if (probe.gap(piece, scratch.subVectors(feet, along)) > 0)
      probe.sweepPiece(piece, scratch, along, contact);
  }
  return least;
}

/** Stops a body that would run into the character by the next tick. The two share its momentum. */
function takeBlow(probe: Probe, gap: number, dt: number): void {
  const { controller, up } = probe;
  const { normal, point, surface } = contact;
  const { velocity, ground, state, tuning } = controller;
  const ownSpeed = Math.max(velocity.dot(normal), 0) + ground.velocity.dot(normal);
  const closing = speedAlong(contact, normal) - ownSpeed - Math.max(gap, 0) / dt;
  const recovery = (Math.max(-gap - TOUCHING / 2, 0) * OVERLAP_RECOVERY) / dt;
  if (closing + recovery <= 0) return;
  // It has already given way to a heavy body if it could, so what overlap is left means that it is pinned.
  const pinned = gap < -TOUCHING && isHeavy(surface, controller);
  along.copy(normal);
  if (state.grounded) flatten(along, up);
  const ownEase = pinned ? 0 : along.lengthSq() / tuning.mass;
  const ease = mobility(surface.body!, point, normal) + ownEase;
  if (ease === 0) return;
  if (closing > 0) probe.touch(contact);
  strike(contact, normal, (closing + recovery) / ease);
  if (!pinned && closing > 0) controller.addImpulse(along.multiplyScalar(closing / ease));
}

/** Points `along` out of a contact, on the level. Returns false if the contact is overhead or underfoot. */
function faceLevel({ normal }: Hit, up: Vector3): boolean {
  const isLevel = flatten(along.copy(normal), up).lengthSq() > 0.01;
  along.normalize();
  return isLevel;
}

/** Pushes a dynamic body toward the speed that the character wanted, with limited force. */
function lean({ ground, tuning, up }: Controller, wanted: Vector3, dt: number): void {
  if (!faceLevel(contact, up) || wanted.dot(along) >= 0) return;
  const closing = speedAlong(contact, along) - ground.velocity.dot(along) - wanted.dot(along);
  const ease = mobility(contact.surface.body!, contact.point, along);
  if (closing > 0 && ease > 0) strike(contact, along, Math.min(closing / ease, tuning.maxPushForce * dt));
}

/** Gives back the speed that a receding obstacle took, or following one would be a string of stops. */
function keepUp({ velocity, ground, up }: Controller, touch: Hit, wanted: Vector3): void {
  if (touch.surface.fixed || !faceLevel(touch, up)) return;
  const receding = ground.velocity.dot(along) - speedAlong(touch, along);
  const kept = Math.min(receding, -wanted.dot(along));
  if (kept > 0) velocity.addScaledVector(along, -Math.max(kept + velocity.dot(along), 0));
}

/** Trades impulses with the dynamic bodies around a character that has just moved, having `wanted` this velocity. */
export function pushBodies(probe: Probe, wanted: Vector3, dt: number): void {
  const { controller } = probe;
  for (let index = 0; index < probe.nearbyCount; index++) {
    const surface = probe.nearby[index];
    if (!surface.dynamic || surface.sensor || surface.body === controller.state.loaded) continue;
    const gap = measure(probe, surface, dt);
    if (gap === Infinity) continue;
    takeBlow(probe, gap, dt);
    if (gap < TOUCHING) lean(controller, wanted, dt);
  }
}

/** Has a character that `wanted` this velocity follow whatever blocked it and is moving away. */
export function followTouches({ controller, touches, touchCount }: Probe, wanted: Vector3): void {
  for (let index = 0; index < touchCount; index++) keepUp(controller, touches[index], wanted);
}
