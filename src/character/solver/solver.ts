import type { World } from '@dimforge/rapier3d-compat';
import { MathUtils, Vector3 } from 'three';
import type { Controller } from '../controller.js';
import { Surfaces } from '../geometry/surfaces.js';
import { flatten } from '../maths.js';
import { reportContacts } from './contacts.js';
import { fly } from './fly.js';
import { Hit } from './hit.js';
import { Probe } from './probe.js';
import { holdOn, ride } from './ride.js';
import { leaveSensors, senseSensors } from './sensors.js';
import { separate } from './separate.js';
import { snapDown } from './snap.js';
import { slopeDrop, walk } from './walk.js';

/** A character placed this near above the ground, in metres, stands on it at once. */
const PLACEMENT_DROP = 0.05;
/** However soft the glide, it catches up over about this many metres of travel, so that it never lags a flight. */
const GLIDE_DISTANCE = 0.3;

const start = new Vector3();
const approach = new Vector3();
const travel = new Vector3();
const footing = new Hit();

/** Moves characters through a Rapier world, by exact sweeps in double precision. */
export class Solver {
  readonly surfaces: Surfaces;
  private readonly probe: Probe;

  constructor(physics: World) {
    this.surfaces = new Surfaces(physics);
    this.probe = new Probe(this.surfaces);
  }

  /** Frees a character that was just placed from any geometry, and finds its ground. */
  settle(controller: Controller): void {
    const { probe } = this;
    const { state, velocity, up } = controller;
    state.placed = false;
    probe.begin(controller, true);
    separate(probe, state.position, () => true);
    if (velocity.dot(up) > 0) return;
    if (!snapDown(probe, state.position, state.position.dot(up), PLACEMENT_DROP, 0, footing)) return;
    holdOn(controller, footing);
    footing.surface.velocityAt(footing.point, controller.ground.velocity);
  }

  solve(controllers: readonly Controller[], dt: number): void {
    const { surfaces } = this;
    surfaces.margin = 0.5;
    // Riders all go first, so that none is blocked by a neighbour who has yet to be carried.
    for (const controller of controllers) {
      const { state, ground } = controller;
      if (state.removed || !ground.collider) continue;
      if (surfaces.isInWorld(ground.collider)) ride(this.probe, controller, surfaces.of(ground.collider), dt);
    }
    for (const controller of controllers) {
      if (controller.state.removed) continue;
      if (controller.state.enabled) this.move(controller, dt);
      else leaveSensors(controller);
    }
  }

  private move(controller: Controller, dt: number): void {
    const { probe } = this;
    const { state, velocity, tuning, ground, up } = controller;
    start.copy(state.position);
    approach.copy(velocity);
    travel.copy(velocity).multiplyScalar(dt);
    probe.begin(controller);
    const depth = tuning.stepHeight + slopeDrop(probe, Math.min(travel.length(), state.radius));
    probe.cover(start, travel, state.grounded ? depth : 0);
    separate(probe, state.position, () => true);

    if (state.grounded) {
      footing.point.copy(ground.point);
      footing.tread.copy(ground.normal.dot(up) >= probe.leastUp ? ground.normal : up);
      this.walk(controller, dt);
    } else {
      const left = fly(probe, travel.addScaledVector(state.gravityGain, -dt / 2), footing);
      if (left >= 0) {
        this.land(controller, left);
        this.walk(controller, left * dt);
      }
    }
    reportContacts(probe, approach);
    senseSensors(probe, start);

    state.shortfall.subVectors(state.position, start).addScaledVector(approach, -dt);
    const catchUp = Math.max(tuning.stepSharpness, velocity.length() / GLIDE_DISTANCE);
    state.glide = MathUtils.clamp(
      state.glide * Math.exp(-catchUp * dt),
      -tuning.stepHeight,
      tuning.stepHeight,
    );
  }

  private land(controller: Controller, shareLeft: number): void {
    const { velocity, ground, up, state } = controller;
    holdOn(controller, footing);
    velocity.sub(footing.surface.velocityAt(footing.point, ground.velocity));
    const speed = Math.max(shareLeft * state.gravityGain.dot(up) - velocity.dot(up), 0);
    flatten(velocity, up);
    controller.world.emit('landed', controller, { speed, collider: footing.surface.collider });
  }

  private walk(controller: Controller, duration: number): void {
    flatten(controller.velocity, controller.up);
    const timeLeft = walk(this.probe, duration, footing);
    if (timeLeft < 0) return holdOn(controller, footing);
    travel.copy(controller.velocity).multiplyScalar(timeLeft);
    controller.leaveGround();
    controller.state.coyoteLeft = controller.tuning.coyoteTime;
    if (fly(this.probe, travel, footing) >= 0) this.land(controller, 0);
  }
}
