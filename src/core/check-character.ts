import type { World } from 'miniplex';
import type { Capsule, Character, Entity } from './components.js';
import type { Simulation } from './simulation.js';

/** A simulation, whatever components of its own the user has added. */
export type AnySimulation = Pick<
  Simulation,
  'physics' | 'dt' | 'tick' | 'disposed' | 'addPoseStep' | 'use'
> & {
  readonly world: object;
  addSystem(stage: Parameters<Simulation['addSystem']>[0], system: (dt: number) => void): () => void;
};

/** An entity that was spawned with a character. */
export type Subject = Pick<Entity, 'character' | 'controller' | 'transform'> & { animator?: object };

function checkAlive(caller: string, sim: AnySimulation): void {
  if (sim?.disposed) throw new Error(`${caller}() was called after dispose(). Create a new simulation.`);
}

/** Throws unless `entity` is a character with a model in `sim`. `caller` is the function that the user called. */
export function checkCharacter(caller: string, sim: AnySimulation, entity: Subject): Character {
  checkAlive(caller, sim);
  if (!entity?.character || !entity.animator || !entity.controller)
    throw new TypeError(`${caller}() got an entity with no model. Spawn it with a character.`);
  if (!(sim.world as World<Subject>).has(entity))
    throw new Error(`${caller}() got an entity that is not in this simulation. Spawn a new one.`);
  return entity as Character;
}

/** As `checkCharacter`, for what a bare capsule can do too. */
export function checkCapsule(caller: string, sim: AnySimulation, entity: Capsule): Entity & Capsule {
  checkAlive(caller, sim);
  if (entity?.controller && (sim?.world as World<Capsule> | undefined)?.has(entity)) return entity;
  throw new TypeError(`${caller}() got no character of this simulation. Give the result of sim.spawn().`);
}
