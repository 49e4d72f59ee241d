// Characters that press toward one gap hold each other in an arch. The one that was spawned first gets the right of
// way. Those that it is stuck against step back, and pass the claim on to whoever is behind them.
import { Vector3 } from 'three';
import type { Controller } from '../controller.js';
import { flatten } from '../maths.js';
import type { Probe } from './probe.js';

// In seconds.
/** How long a character is stuck between a wall and another before it claims the way. */
const PATIENCE = 0.3;
/** How long a claim outlasts being stuck, so that the claimant gets clear. */
const CLAIM_TIME = 0.4;
/** How long one steps back after the last touch. */
const YIELD_TIME = 0.15;
/** In m/s, for a character of the usual size. */
const YIELD_SPEED = 1.5;
/** It is stuck if it makes less than this share of the speed that it asks for. */
const LEAST_PROGRESS = 0.08;
/** Two whose headings have a lower cosine than this walk into each other, and are no queue. */
const HEAD_ON = -0.95;

const heading = new Vector3();
const otherHeading = new Vector3();

/** What a character that is stuck among others remembers. */
export class Jam {
  stuckFor = 0;
  /** The seconds for which it still claims the way, for itself or for the one that it yields to. */
  claimLeft = 0;
  /** The serial of the character whose claim that is. The lowest wins. */
  claimant = 0;
  /** Which way it steps back, if the claim is another's. */
  readonly retreat = new Vector3();
}

/** Writes where a character wants to walk. Returns false if it stands still, or something else moves it. */
function readHeading(controller: Controller, out: Vector3): boolean {
  if (!controller.state.grounded || controller.mover !== 'default' || controller.requestedSpeed === 0)
    return false;
  return flatten(out.copy(controller.intent.move), controller.up).normalize().lengthSq() > 0;
}

function isYielding({ state: { jam, serial } }: Controller): boolean {
  return jam !== null && jam.claimLeft > 0 && jam.claimant !== serial;
}

/** Has a character that must give way step back on this tick, in place of its own move. */
export function stepBack(controller: Controller): void {
  if (!isYielding(controller) || !readHeading(controller, heading)) return;
  const speed = Math.min(controller.requestedSpeed, YIELD_SPEED * Math.sqrt(controller.sizeFactor));
  controller.velocity.copy(controller.state.jam!.retreat).multiplyScalar(speed);
}

function askToYield(other: Controller, { claimant }: Jam, towardClaimant: Vector3): void {
  const { jam, serial } = other.state;
  if (!jam || serial === claimant || (jam.claimLeft > 0 && jam.claimant < claimant)) return;
  if (!readHeading(other, otherHeading) || otherHeading.dot(heading) < HEAD_ON) return;
  jam.claimant = claimant;
  jam.claimLeft = YIELD_TIME;
  flatten(jam.retreat.copy(towardClaimant), other.up).normalize().add(otherHeading).negate();
  // One that is pressed from straight behind can only go aside.
  if (jam.retreat.lengthSq() < 0.01) jam.retreat.crossVectors(other.up, otherHeading);
  jam.retreat.normalize();
}

/** Call once a character has moved from `start`. While `alone`, it asks nobody to yield. */
export function resolveJam(probe: Probe, start: Vector3, dt: number, alone: boolean): void {
  const { controller, touches, touchCount } = probe;
  const { state } = controller;
  let characters = 0;
  for (let index = 0; index < touchCount; index++) if (touches[index].surface.character) characters++;
  if ((characters === 0 && !state.jam) || !readHeading(controller, heading)) return void (state.jam = null);

  const progress = state.position.dot(heading) - start.dot(heading);
  const isStuck = characters > 0 && progress < LEAST_PROGRESS * controller.requestedSpeed * dt;
  if (!isStuck && !state.jam?.claimLeft) return void (state.jam = null);
  const jam = (state.jam ??= new Jam());
  jam.claimLeft = Math.max(jam.claimLeft - dt, 0);
  jam.stuckFor = isStuck && !isYielding(controller) ? jam.stuckFor + dt : 0;
  if (jam.stuckFor > PATIENCE && characters < touchCount) {
    jam.claimant = state.serial;
    jam.claimLeft = CLAIM_TIME;
  }
  if (alone || jam.claimLeft === 0) return;
  for (let index = 0; index < touchCount; index++) {
    const { surface, normal } = touches[index];
    if (surface.character) askToYield(surface.character, jam, normal);
  }
}
