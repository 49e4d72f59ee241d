import { MathUtils, Vector3, type Vector3Like } from 'three';
import {
  checkVector,
  loadFields,
  saveFields,
  type App,
  type Capsule,
  type Controller,
  type Entity,
  type Plugin,
  type SavedFields,
  type Simulation,
} from '../index.js';
import { checkSubject } from './camera/subject.js';

/** What keeps a character in a plane. It is also `entity.planeLock`. */
export interface PlaneLock {
  /** Across the plane: level, and of length 1. */
  readonly normal: Readonly<Vector3>;
  /** How far the plane is from the origin, along `normal`, in metres. Change it to move the character to another lane. */
  offset: number;
  /** @internal Whether the side view made it, and so will end it. */
  isOfView: boolean;
  /** @internal `controller.cuts` as it is with no teleport. A restore adds to that too, so only the difference is saved. */
  cuts: number;
  /** Frees the character. It is safe to repeat. */
  remove(): void;
}

declare module '../core/index.js' {
  interface Entity {
    /** Made by `lockToPlane`, and by the side view. Removing it frees the character. */
    planeLock?: PlaneLock;
  }
}

const SAVED = { normal: 'normal', offset: 'offset', ofView: 'isOfView' };
/** In m/s, for a character of the usual size: how fast it goes back to its plane, and still presses on a slanted wall. */
const [RETURN_SPEED, PRESSING_SPEED] = [6, 0.05];
/** In metres. Nearer than this, it is in the plane. */
const IN_PLANE = 1e-6;
/** In metres. Farther out than this, something has turned it aside. */
const DEFLECTED = 2e-4;

const along = /* @__PURE__ */ new Vector3();

function blankLock({ world }: App['sim'], entity: Entity): PlaneLock {
  const lock: PlaneLock = {
    normal: new Vector3(),
    offset: 0,
    isOfView: false,
    cuts: 0,
    remove: () => void (entity.planeLock === lock && world.removeComponent(entity, 'planeLock')),
  };
  return lock;
}

/** Sliding along a slanted wall would take it out of the plane, so that wall stops it as a square one would. */
function stopAtWalls({ contacts, velocity, up }: Controller, normal: Vector3, across: number): void {
  along.crossVectors(normal, up);
  for (let index = 0; index < contacts.length; index++) {
    const wall = contacts[index].normal;
    const facing = wall.dot(along);
    const speed = velocity.dot(along);
    if (wall.dot(normal) * across >= 0 || facing * speed >= 0) continue;
    // It goes back down the wall to where that meets the plane.
    const allowed = -(across * wall.dot(normal) + PRESSING_SPEED * Math.abs(facing)) / facing;
    velocity.addScaledVector(along, MathUtils.clamp(allowed, -Math.abs(across), Math.abs(across)) - speed);
  }
}

/** Replaces the velocity across the plane, whatever gave it, with what brings the character back to it. */
function holdInPlane(controller: Controller, lock: PlaneLock, dt: number): void {
  const { normal } = lock;
  const { position, velocity, ground, sizeFactor } = controller;
  if (controller.cuts > lock.cuts) lock.offset = normal.dot(position);
  lock.cuts = controller.cuts;
  if (!controller.enabled) return;
  const gap = lock.offset - normal.dot(position);
  const fastest = RETURN_SPEED * sizeFactor;
  const across = Math.abs(gap) > IN_PLANE ? MathUtils.clamp(gap / dt, -fastest, fastest) : 0;
  velocity.addScaledVector(normal, across - ground.velocity.dot(normal) - velocity.dot(normal));
  if (Math.abs(gap) > DEFLECTED) stopAtWalls(controller, normal, across);
}

function install(app: App): void {
  app.component<PlaneLock>('planeLock', {
    with: ['controller'],
    // The side view gives it on a client, where the server would take it away.
    share: false,
    save: (lock, { owner }) => ({ ...saveFields(lock, SAVED), cuts: owner.controller!.cuts - lock.cuts }),
    load(saved, { previous, owner }) {
      const lock = previous ?? blankLock(app.sim, owner);
      loadFields(lock, SAVED, saved as SavedFields);
      lock.cuts = owner.controller!.cuts - ((saved as SavedFields).cuts as number);
      return lock;
    },
  });
  app.system({
    name: 'holdInPlanes',
    stage: 'beforePhysics',
    with: ['planeLock', 'controller'],
    predicted: true,
    run(entities, dt) {
      for (let index = 0; index < entities.length; index++)
        holdInPlane(entities[index].controller, entities[index].planeLock, dt);
    },
  });
}

/** Lets snapshots and saved games hold a plane lock. `lockToPlane` installs it, and so does the side view. */
export const planeLocks: Plugin<void> = { name: 'planeLocks', install };

export function createPlaneLock(
  sim: Simulation,
  entity: Capsule,
  normal: Vector3,
  isOfView: boolean,
): PlaneLock {
  sim.use(planeLocks);
  const lock = blankLock(sim, entity);
  (lock.normal as Vector3).copy(normal);
  Object.assign(lock, {
    offset: normal.dot(entity.transform.position),
    isOfView,
    cuts: entity.controller.cuts,
  });
  sim.world.removeComponent(entity, 'planeLock');
  sim.world.addComponent(entity as Entity, 'planeLock', lock);
  return lock;
}

/**
 * Keeps a character in the upright plane that it is in now, whatever moves it. `normal` points across the plane, and
 * is +Z by default. A teleport takes the plane along.
 *
 * @example
 * const lock = lockToPlane(sim, enemy, { x: 0, y: 0, z: 1 });
 * lock.offset += 2; // the next lane
 */
export function lockToPlane<E extends Entity>(
  simulation: Simulation<E>,
  entity: Capsule,
  normal: Vector3Like = { x: 0, y: 0, z: 1 },
): PlaneLock {
  const sim = simulation as unknown as Simulation;
  checkSubject('lockToPlane()', sim, entity);
  const across = new Vector3()
    .copy(checkVector("The plane's normal", normal))
    .projectOnPlane(entity.controller.up);
  if (across.lengthSq() < 1e-12)
    throw new RangeError(
      "The plane's normal has no level part. Give a direction along the ground, such as +Z.",
    );
  return createPlaneLock(sim, entity, across.normalize(), false);
}
