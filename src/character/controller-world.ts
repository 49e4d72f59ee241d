import type { World } from '@dimforge/rapier3d-compat';
import type { QuaternionLike, Vector3Like } from 'three';
import { checkNumber, checkQuaternion } from '../common/checks.js';
import type { Prefetch } from '../common/prefetch.js';
import { checkQueries } from '../compat/rapier-checks.js';
import { isCapsuleInWorld } from '../compat/rapier-colliders.js';
import { carryBody, correctBody, createBody, leadBody, restBody } from './body.js';
import { Controller } from './controller.js';
import type { ControllerEvents } from './events.js';
import { adoptWrites, checkUsable, stopIfUnusable, writeTransform } from './input.js';
import { applyMovement } from './movement.js';
import { alignWithUp, followGravity } from './orientation.js';
import { removeBody, stepPhysics } from '../compat/rapier-shortcuts.js';
import { createSettings, type ControllerOptions } from './settings.js';
import { confirmPlace } from './solver/place.js';
import { Solver } from './solver/solver.js';

/** Where a `ControllerWorld` sends its events and errors. */
export interface ControllerWorldOptions {
  /** Called in the middle of a tick: queue the event, and change the world only once the tick is over. */
  onEvent?: <Type extends keyof ControllerEvents>(
    type: Type,
    controller: Controller,
    details: ControllerEvents[Type],
  ) => void;
  /** Receives bad input and whatever a mode or a filter throws. Default `console.error`. */
  onError?: (error: unknown) => void;
}

/** Where a new controller starts, and its settings. */
export interface CapsuleOptions {
  /** Of the feet. Default the origin. */
  position?: Vector3Like;
  /** Default facing +Z. */
  rotation?: QuaternionLike;
  /** The settings to change from their defaults. */
  settings?: ControllerOptions;
}

/**
 * The controllers of one Rapier world. A simulation has its own; make one to use capsules with no ECS.
 *
 * @example
 * const controllers = new ControllerWorld(physics);
 * const hero = controllers.create({ position: { x: 0, y: 1, z: 0 } });
 * hero.control.move.set(0, 0, 1);
 * controllers.step(1 / 60);
 */
export class ControllerWorld {
  /** The Rapier world that its capsules are in. */
  readonly physics: World;
  /** @internal */
  readonly emit: NonNullable<ControllerWorldOptions['onEvent']>;
  /** @internal */
  readonly onError: (error: unknown) => void;
  /** @internal In the order of creation, which is the order of solving. Removed ones stay until the next tick begins. */
  controllers: Controller[] = [];
  private anyRemoved = false;
  /** @internal */
  created = 0;
  /** @internal */
  readonly solver: Solver;
  /** @internal */
  prefetch: Record<'move' | 'solve', Prefetch<Controller>> | undefined;

  constructor(physics: World, { onEvent, onError }: ControllerWorldOptions = {}) {
    checkQueries(physics);
    this.physics = physics;
    this.emit = onEvent ?? (() => {});
    this.onError = onError ?? ((error) => console.error(error));
    this.solver = new Solver(physics);
  }

  /** Adds a capsule. If an option is bad, it throws and adds nothing. */
  create({ position, rotation, settings }: CapsuleOptions = {}): Controller {
    const controller = new Controller(this, createSettings(settings));
    const { state, up } = controller;
    if (position !== undefined) state.position.copy(checkUsable('The position of a character', position));
    if (rotation !== undefined) {
      const { x, y, z, w } = checkQuaternion('The rotation of a character', rotation);
      state.rotation.set(x, y, z, w).normalize();
    }
    state.gravity.copy(controller.tuning.gravity);
    if (state.gravity.lengthSq() > 0) up.set(0, 0, 0).sub(state.gravity).normalize();
    alignWithUp(state.rotation, up);
    state.serial = this.created++;
    this.attach(controller);
    return controller;
  }

  /** Frees a controller's body. It is safe at any time, and more than once. */
  remove(controller: Controller): void {
    if (controller.state.removed || controller.world !== this) return;
    controller.state.removed = this.anyRemoved = true;
    controller.state.sleeping = false;
    this.solver.withdraw(controller);
    this.solver.surfaces.removeCharacter(controller);
    if (controller.body.isValid()) removeBody(this.physics, controller.body);
  }

  /** @internal Gives a removed controller a body again, where its transform says. */
  revive(controller: Controller): void {
    if (controller.world !== this) {
      throw new Error('This controller belongs to another simulation. Spawn a new character in this one.');
    }
    if (!controller.state.removed) return;
    this.dropRemoved();
    const position = checkUsable('The position of a character', controller.transform.position);
    controller.state.position.copy(position);
    controller.state.removed = false;
    this.attach(controller);
    controller.teleport(position);
  }

  /** One whole tick of `dt` seconds, Rapier's step included. */
  step(dt: number): void {
    checkNumber('The length of a tick', dt, 1e-6);
    this.beginTick();
    this.move(dt);
    this.pressGround();
    this.physics.timestep = dt;
    stepPhysics(this.physics);
    this.solve(dt);
  }

  /** The first part of a tick: grounds new characters, so that whatever writes `control` sees the truth. */
  beginTick(): void {
    this.dropRemoved();
    this.solver.surfaces.expire();
    const { controllers } = this;
    for (let index = 0; index < controllers.length; index++) this.beginOne(controllers[index]);
  }

  /** The second part: turns control, root motion and gravity into velocities. */
  move(dt: number): void {
    this.solver.surfaces.expire();
    const { controllers } = this;
    for (let index = 0; index < controllers.length; index++) {
      this.prefetch?.move(controllers, index);
      if (!controllers[index].isSkipped) this.moveOne(controllers[index], dt);
    }
  }

  /** The third part, last thing before Rapier steps: puts each character's weight on the body under it. */
  pressGround(): void {
    const { solver, controllers } = this;
    for (let index = 0; index < controllers.length; index++)
      if (controllers[index].state.loaded) solver.loads.apply(controllers[index]);
    solver.fastBodies.note(controllers.length);
  }

  /** The last part, after Rapier steps: carries, moves and grounds each character, and writes `transform`. */
  solve(dt: number): void {
    const { solver, controllers } = this;
    solver.loads.lift();
    solver.surfaces.expireAfterStep();
    solver.fastBodies.stopAtCharacters(solver.probe);
    for (let index = 0; index < controllers.length; index++)
      if (this.settle(controllers[index], true)) solver.carry(controllers[index], dt);
    let anyMoved = false;
    for (let index = 0; index < controllers.length; index++) {
      this.prefetch?.solve(controllers, index);
      const controller = controllers[index];
      if (controller.state.removed || !(controller.isSkipped || solver.solve(controller, dt, false)))
        continue;
      // A filter or a listener may have removed it just now.
      if (!controller.state.removed && correctBody(controller)) anyMoved = true;
      if (controller.state.sleeping) restBody(controller);
      writeTransform(controller);
    }
    if (anyMoved) this.physics.propagateModifiedBodyPositionsToColliders();
  }

  /** Removes every controller. The Rapier world stays. */
  dispose(): void {
    this.solver.loads.lift();
    for (const controller of this.controllers) this.remove(controller);
    this.dropRemoved();
  }

  /**
   * @internal `beginTick` for one controller. With `moveAlone` and `solveAlone` it makes a tick with no Rapier step,
   * for client prediction. Everything else stands still and blocks as usual, and nothing is pushed or weighed on.
   * The cost does not depend on how many others there are. Events are raised as usual. In a still world the results
   * are those of whole ticks, bit for bit. Call it between whole ticks.
   */
  beginAlone(controller: Controller): void {
    this.solver.surfaces.expire();
    this.beginOne(controller);
  }

  /** @internal `move` for one controller: see `beginAlone`. */
  moveAlone(controller: Controller, dt: number): void {
    this.solver.surfaces.expire();
    this.moveOne(controller, dt);
  }

  /** @internal `solve` for one controller: see `beginAlone`. */
  solveAlone(controller: Controller, dt: number): void {
    const { solver } = this;
    solver.surfaces.expire();
    if (solver.surfaces.treeIsBehind) solver.surfaces.survey();
    if (!this.settle(controller, true)) return;
    solver.carry(controller, dt);
    if (!solver.solve(controller, dt, true) || controller.state.removed) return;
    correctBody(controller);
    carryBody(controller);
    writeTransform(controller);
  }

  /** @internal The controllers that are not removed, in the order of solving. */
  list(): Controller[] {
    return this.controllers.filter(({ state }) => !state.removed);
  }

  /** @internal Shows a character's new place everywhere at once, with nothing to interpolate from. */
  place(controller: Controller): void {
    const { state, body } = controller;
    state.previousPosition.copy(state.position);
    state.previousRotation.copy(state.rotation);
    body.setTranslation(state.bodyPosition.copy(state.position), true);
    body.setRotation(state.bodyRotation.copy(state.rotation), true);
    writeTransform(controller);
    this.solver.surfaces.characters.update(controller);
  }

  private attach(controller: Controller): void {
    createBody(this.physics, controller);
    this.solver.surfaces.addCharacter(controller);
    this.place(controller);
    this.controllers.push(controller);
  }

  private dropRemoved(): void {
    if (this.anyRemoved) this.controllers = this.controllers.filter(({ state }) => !state.removed);
    this.anyRemoved = false;
  }

  private beginOne(controller: Controller): void {
    const { state } = controller;
    if (!state.sleeping) {
      state.previousPosition.copy(state.position);
      state.previousRotation.copy(state.rotation);
      state.previousStepSmoothingOffset = state.stepSmoothingOffset;
    }
    controller.controlOverride = null;
    this.settle(controller, false);
  }

  private moveOne(controller: Controller, dt: number): void {
    const { state } = controller;
    if (this.settle(controller, false)) applyMovement(controller, dt);
    state.jumped = state.jumpedSinceMove;
    state.jumpedSinceMove = controller.control.jump = false;
    controller.rootMotion.reset();
    if (state.removed || state.sleeping) return;
    leadBody(controller, dt);
    writeTransform(controller);
  }

  /** Catches up with whatever the user's code did since the last part of the tick. Returns false if it is removed. */
  private settle(controller: Controller, afterStep: boolean): boolean {
    const { state } = controller;
    const { surfaces } = this.solver;
    if (state.removed) return false;
    if (!isCapsuleInWorld(this.physics, controller)) {
      this.remove(controller);
      this.onError(new Error("A character's body was removed from Rapier. Remove the character instead."));
      return false;
    }
    adoptWrites(controller);
    if (!state.enabled) return true;
    stopIfUnusable(controller);
    if (state.gravityChanged) {
      followGravity(controller);
      writeTransform(controller);
      surfaces.characters.update(controller);
    }
    if (afterStep && state.placedAmong !== null) confirmPlace(surfaces, controller);
    if (state.placed) {
      this.solver.place(controller, afterStep);
      this.place(controller);
    }
    return true;
  }
}
