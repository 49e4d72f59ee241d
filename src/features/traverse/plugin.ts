import type { App, Capsule, Entity, Plugin, SavedFields } from '../../core/index.js';
import { warping } from '../warping/index.js';
import { chooseMove } from './choose-move.js';
import { Traversal } from './handle.js';
import type { Move, MoveState, TraversalMode } from './move.js';
import { findMove, MOVES } from './moves/index.js';
import { sink } from './moves/sink.js';
import { wade } from './moves/wade.js';
import type { TraverseOptions } from './options.js';
import type { Course } from './traverser.js';
import { Volumes } from './volumes/volume.js';

declare module '../../core/index.js' {
  interface Entity {
    /** Made by `traverse`. Removing it ends that. */
    traversal?: Traversal;
  }
  interface Control {
    /** Set it to dash, for a character that has `traverse`. The tick consumes it. */
    dash?: boolean;
  }
  interface PluginEvents {
    /** A move of `traverse` has begun. */
    traversalStart: { mode: TraversalMode };
    /** It has ended, for any reason. */
    traversalEnd: { mode: TraversalMode };
    /** It has jumped in mid-air. `jumped` is raised too. */
    airJumped: object;
    /** Its feet have gone into water, coming down at `speed` m/s. */
    enteredWater: { speed: number };
    /** They have come out again. */
    leftWater: object;
    /** Its head has gone under. */
    submerged: object;
    /** Its head has come up. */
    surfaced: object;
  }
}

const EVENTS = [
  'traversalStart',
  'traversalEnd',
  'airJumped',
  'enteredWater',
  'leftWater',
  'submerged',
  'surfaced',
] as const;

function addMode(app: App, move: Move): void {
  app.mode<MoveState>(move.name, {
    ...move.traits,
    shared: move.drawnFrom ?? [],
    createState: () => move.createState(),
    // Its `update` has written the velocity and the turn already.
    move({ controller: { rootMotion } }) {
      rootMotion.yaw = 0;
      rootMotion.steering *= move.steering ?? 0;
    },
    animation({ traversal }, state) {
      return traversal?.traverser && move.animation?.(traversal.traverser, state);
    },
  });
}

function addSystems(course: Course): void {
  const { app } = course;
  const eachTick = { predicted: true, with: ['traversal', 'controller'] } as const;
  app.system({
    ...eachTick,
    name: 'wade',
    remote: true,
    stage: 'animation',
    before: 'feedParameters',
    run(entities) {
      course.waters.refresh();
      course.ladders.refresh();
      for (const { traversal } of entities) if (traversal.traverser) wade(traversal.traverser);
    },
  });
  app.system({
    ...eachTick,
    name: 'chooseMoves',
    remote: true,
    stage: 'animation',
    before: 'animateModes',
    run(entities, dt) {
      for (const { traversal } of entities) if (traversal.traverser) chooseMove(traversal.traverser, dt);
    },
  });
  app.system({
    name: 'sinkRagdolls',
    stage: 'beforePhysics',
    with: ['traversal', 'ragdoll'],
    run(entities, dt) {
      for (const { traversal, remote } of entities)
        if (traversal.traverser && !remote) sink(traversal.traverser, dt);
    },
  });
  app.system({
    name: 'followHolds',
    stage: 'afterPhysics',
    before: 'solveCapsules',
    predicted: true,
    with: ['movementMode', 'controller'],
    run(entities, dt) {
      for (const entity of entities) {
        const { movementMode, traversal, controller } = entity;
        const move = findMove(movementMode?.name);
        if (move && !traversal?.traverser) app.sim.setMode(entity, null);
        else if (controller.mover === move?.name)
          move.follow?.(traversal!.traverser!, movementMode.state as MoveState, dt);
      }
    },
  });
  app.system({
    ...eachTick,
    name: 'announceMoves',
    stage: 'afterPhysics',
    before: 'trackBodies',
    run(entities) {
      for (const { traversal } of entities) traversal.announce();
    },
  });
  app.system({
    name: 'showMoves',
    stage: 'frame',
    before: 'poseViews',
    with: ['traversal', 'movementMode'],
    run(entities) {
      for (const { traversal } of entities) traversal.wake();
    },
  });
}

function install(app: App): Course {
  app.sim.use(warping);
  const raise = Object.fromEntries(
    EVENTS.map((type) => [type, app.event(type)]),
  ) as unknown as Course['raise'];
  const course: Course = { app, raise, waters: new Volumes(), ladders: new Volumes() };
  for (const move of MOVES) addMode(app, move);
  app.component<Traversal>('traversal', {
    with: ['controller'],
    attach: (_, traversal) => traversal.attach(),
    save: (traversal) => traversal.save(),
    load(saved, { previous, owner, kind }) {
      const isOwn = previous?.entity === owner;
      const traversal = isOwn ? previous : new Traversal(course, owner as Entity & Capsule, {});
      return traversal.load(saved as SavedFields, isOwn && kind === 'game');
    },
    share: (traversal) => traversal.saveOptions(),
    follow(entity, shared) {
      const options = shared as TraverseOptions;
      if (entity.traversal) entity.traversal.setOptions(options);
      else
        app.world.addComponent(
          entity,
          'traversal',
          new Traversal(course, entity as Entity & Capsule, options),
        );
    },
  });
  addSystems(course);
  return course;
}

export const traversing: Plugin<Course> = { name: 'traversal', install };

/** Lets snapshots and saved games hold the moves of `traverse`. That installs it, and so do `addWater` and `addLadder`. */
export const traversals: Plugin = traversing;
