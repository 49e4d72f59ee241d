import type { World } from 'miniplex';
import type { Humanoid } from '../../import/body/humanoid.js';
import type { Character, Entity } from '../components.js';
import type { Simulation } from '../simulation.js';

/** A simulation, whatever components of its own the user has added. */
export type AnySimulation = Pick<Simulation, 'physics' | 'dt' | 'tick' | 'disposed' | 'addPoseStep'> & {
  readonly world: object;
  addSystem(stage: Parameters<Simulation['addSystem']>[0], system: (dt: number) => void): () => void;
};

/** An entity that was spawned with a character. */
export type Subject = Pick<Entity, 'character' | 'controller' | 'transform'> & { animator?: object };

const worldOf = (sim: AnySimulation): World<Subject> => sim.world as World<Subject>;

/** `caller` is the function that the user called. */
export function checkSubject(caller: string, sim: AnySimulation, entity: Subject): Character {
  if (sim?.disposed) throw new Error(`${caller}() was called after dispose(). Create a new simulation.`);
  if (!entity?.character || !entity.animator || !entity.controller)
    throw new TypeError(`${caller}() got an entity with no model. Spawn it with a character.`);
  if (!worldOf(sim).has(entity))
    throw new Error(`${caller}() got an entity that is not in this simulation. Spawn a new one.`);
  return entity as Character;
}

export function humanoidOf({ character }: Character, remedy: string): Readonly<Humanoid> {
  if (character.humanoid) return character.humanoid;
  throw new Error(`${character.name} is no humanoid. ${remedy}`);
}

const running = /* @__PURE__ */ new WeakMap<Subject, Map<string, () => void>>();

/**
 * An entity has one move of each kind. This stops the last of that kind, and calls `stop` when the next
 * begins or `free` when the entity is removed. Returns what cancels both.
 */
export function claim(
  sim: AnySimulation,
  entity: Subject,
  kind: string,
  stop: () => void,
  free = stop,
): () => void {
  const moves = running.get(entity) ?? new Map<string, () => void>();
  moves.get(kind)?.();
  running.set(entity, moves.set(kind, stop));
  const unsubscribe = worldOf(sim).onEntityRemoved.subscribe((removed) => {
    if (removed === entity) free();
  });
  return () => {
    unsubscribe();
    if (moves.get(kind) === stop) moves.delete(kind);
  };
}

export function isClaimed(entity: Subject, kind: string): boolean {
  return running.get(entity)?.has(kind) ?? false;
}
