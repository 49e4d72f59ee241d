import type { World } from '@dimforge/rapier3d-compat';
import { MathUtils, Vector3 } from 'three';
import type { Controller } from '../controller.js';
import { Surfaces } from '../geometry/surfaces.js';
import { isLong } from '../hull.js';
import { flatten, isZero } from '../maths.js';
import { leaveGroundIfRising } from '../movement.js';
import { clearHull } from './clear-hull.js';
import { reportContacts } from './contacts.js';
import { FastBodies } from './fast-bodies.js';
import { fly, landsOn } from './fly.js';
import { giveWay } from './give-way.js';
import { easeStepSmoothing } from './step-smoothing.js';
import { Hit } from './hit.js';
import { resolveJam, stepBack } from './jam.js';
import { place } from './place.js';
import { Probe } from './probe.js';
import { followTouches, pushBodies } from './push.js';
import { resize } from './resize.js';
import { holdOn, ride, rideInAir } from './ride.js';
import { leaveSensors, senseSensors } from './sensors.js';
import { slide } from './slide.js';
import { isAtRest, isSceneryQuiet, noteFooting, sleepIfUnchanged, sleepsOn } from './sleep.js';
import { slopeDrop, walk } from './walk.js';
import { Loads, unload, weigh } from './weight.js';

/** A character at rest that moves less than this, in metres, has only been rounded, and stays where it was. */
const ROUNDING = 1e-9;

const start = new Vector3();
const approach = new Vector3();
const travel = new Vector3();
const nudge = new Vector3();
const shove = new Vector3();
const footing = new Hit();
const pusher = new Hit();

/** A way of moving a character without a sweep, and with the same result. It is asked while `clearedAt` is not 0. */
export interface Shortcut {
  /** Whether nothing has changed under or around the character. */
  holds(controller: Controller): boolean;
  /** Does all of `solve`, or returns false with nothing changed. */
  move(controller: Controller, dt: number): boolean;
  /** Called after each sweep, which began at `start`. */
  learn(probe: Probe, start: Vector3): void;
}

/** Moves characters through a Rapier world, by exact sweeps in double precision. */
export class Solver {
  readonly surfaces: Surfaces;
  readonly loads = new Loads();
  readonly fastBodies: FastBodies;
  readonly probe: Probe;
  shortcut: Shortcut | undefined;

  constructor(physics: World) {
    this.surfaces = new Surfaces(physics);
    this.fastBodies = new FastBodies(physics);
    this.probe = new Probe(this.surfaces);
  }

  /** Frees a character that was just placed from any geometry, and finds its ground. */
  place(controller: Controller, afterStep: boolean): void {
    place(this.probe, controller, afterStep);
  }

  /** Carries a character with its ground. Carry all before solving any, so that none is blocked by one yet to move. */
  carry(controller: Controller, dt: number): void {
    const { surfaces } = this;
    const { state, ground } = controller;
    leaveGroundIfRising(controller);
    if (controller.clearedAt > 0 && this.shortcut!.holds(controller)) return;
    const { turningBase } = state;
    if (turningBase)
      rideInAir(controller, surfaces.isInWorld(turningBase) ? surfaces.of(turningBase) : undefined, dt);
    if (!ground.collider || (state.sleeping && isSceneryQuiet(surfaces, state.watch!))) return;
    if (surfaces.isInWorld(ground.collider)) ride(this.probe, controller, surfaces.of(ground.collider), dt);
  }

  /** Returns false if it slept through the tick. While `alone`, it changes nothing but this controller. */
  solve(controller: Controller, dt: number, alone: boolean): boolean {
    if (controller.clearedAt > 0 && this.shortcut!.move(controller, dt)) return true;
    const { state } = controller;
    if (!state.enabled) {
      this.withdraw(controller);
      return true;
    }
    if (state.sleeping && sleepsOn(this.probe, controller)) return false;
    // Only what is near the upright capsule would wake a long body.
    const maySleep = !state.sleeping && isAtRest(controller) && !isLong(controller.tuning);
    state.sleeping = false;
    if (maySleep) noteFooting(controller);
    const wasPushed = this.move(controller, dt, alone);
    this.surfaces.characters.update(controller);
    if (maySleep && !wasPushed && state.grounded) sleepIfUnchanged(this.probe, footing.surface);
    this.shortcut?.learn(this.probe, start);
    return true;
  }

  /** Lets go of everything that a disabled or removed character was in or on. */
  withdraw(controller: Controller): void {
    leaveSensors(controller);
    unload(controller);
  }

  /** Returns whether anything had moved into the character. */
  private move(controller: Controller, dt: number, alone: boolean): boolean {
    const { probe } = this;
    const { state, velocity } = controller;
    if (state.jam) stepBack(controller);
    start.copy(state.position);
    approach.copy(velocity);
    probe.begin(controller);
    const wasPushed = this.sweep(controller, dt);

    weigh(controller, footing, dt, alone);
    if (!alone) pushBodies(probe, approach, dt);
    followTouches(probe, approach);
    resolveJam(probe, start, dt, alone);
    reportContacts(probe);
    senseSensors(probe, start);
    const { shortfall, position } = state;
    shortfall.x = position.x - start.x - approach.x * dt;
    shortfall.y = position.y - start.y - approach.y * dt;
    shortfall.z = position.z - start.z - approach.z * dt;
    easeStepSmoothing(controller, dt);
    return wasPushed;
  }

  /** Moves a character among whatever is near. Returns whether anything had moved into it. */
  private sweep(controller: Controller, dt: number): boolean {
    const { probe } = this;
    const { state, velocity, tuning, ground, up } = controller;
    travel.copy(velocity).multiplyScalar(dt);
    const depth = tuning.stepHeight + slopeDrop(probe, Math.min(travel.length(), state.radius));
    probe.cover(start, travel, state.grounded ? depth : 0);
    const wasPushed = giveWay(probe, pusher, dt);
    if (wasPushed) this.answerPush(controller, dt);
    resize(probe);
    if (isLong(state)) {
      clearHull(probe, travel, dt);
      // The push that clears a turn moves it for this tick alone.
      nudge.copy(travel).divideScalar(dt).sub(velocity);
      if (state.grounded) velocity.add(nudge);
    }

    if (state.grounded) {
      footing.point.copy(ground.point);
      footing.normal.copy(state.contactNormal);
      footing.tread.copy(ground.normal.dot(up) >= probe.leastUp ? ground.normal : up);
      this.walk(controller, dt);
      if (isLong(state))
        velocity.addScaledVector(
          nudge,
          -Math.min(Math.max(velocity.dot(nudge), 0) / (nudge.lengthSq() || 1), 1),
        );
      if (isZero(approach) && state.position.distanceTo(start) < ROUNDING) state.position.copy(start);
    } else {
      const left = fly(probe, travel.addScaledVector(state.gravityGain, -dt / 2), footing);
      if (left >= 0) {
        this.land(controller, left, dt);
        this.walk(controller, left * dt);
      }
    }
    return wasPushed;
  }

  private answerPush(controller: Controller, dt: number): void {
    const { probe } = this;
    const { state, up } = controller;
    const { normal, surface } = pusher;
    if (normal.dot(up) < probe.leastUp && !surface.fixed) probe.touch(pusher);
    if (state.grounded) return;
    // It was shoved only because things move first, so the shove counts toward its own flight.
    const shoved = Math.max(shove.subVectors(state.position, start).dot(normal), 0);
    travel.addScaledVector(normal, -MathUtils.clamp(travel.dot(normal), 0, shoved));
    if (!landsOn(probe, pusher, state.position)) return;
    footing.copy(pusher);
    this.land(controller, 1, dt);
  }

  private land(controller: Controller, shareLeft: number, dt: number): void {
    const { velocity, ground, up, state } = controller;
    holdOn(controller, footing);
    velocity.sub(ground.velocity);
    const speed = Math.max(shareLeft * state.gravityGain.dot(up) - velocity.dot(up), 0);
    flatten(velocity, up);
    // The ground has already moved for the whole tick, and the character rode it for the last part.
    flatten(shove.copy(ground.velocity), up).multiplyScalar(shareLeft * dt);
    slide(this.probe, state.position, shove);
    controller.world.emit('landed', controller, { speed, collider: footing.surface.collider });
  }

  private walk(controller: Controller, duration: number): void {
    flatten(controller.velocity, controller.up);
    const timeLeft = walk(this.probe, duration, footing);
    if (timeLeft < 0) return holdOn(controller, footing);
    travel.copy(controller.velocity).multiplyScalar(timeLeft);
    controller.leaveGround();
    controller.state.coyoteLeft = controller.tuning.coyoteTime;
    if (fly(this.probe, travel, footing) >= 0) this.land(controller, 0, 0);
  }
}
