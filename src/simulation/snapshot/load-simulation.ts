import type { Character } from '../components.js';
import type { Level } from '../level/levels.js';
import type { Role } from './cast.js';
import { loadEvents } from './events.js';
import type { SavedSimulation } from './format.js';
import type { Host } from './host.js';
import { findRagdoll, isInPlace, loadControllers, loadEntity } from './load-entities.js';
import { keyOfMove, wholeLinks } from './move-links.js';
import { loadMove } from './moves.js';
import { loadOrders } from './orders.js';
import { readPhysics, rebindPhysics } from './rebind-physics.js';
import type { Lookup } from './roster.js';
import { loadVector } from './vectors.js';
import { wrappersOf } from './wrappers.js';

/** Whether loading these roles adds or removes no entity and no ragdoll, and so runs none of the user's code. */
export function isSameCast({ context }: Host, roles: readonly Role[], lookup: Lookup): boolean {
  const isSame = (role: Role): boolean =>
    isInPlace(context, role) &&
    !role.entity.ragdoll === !role.saved.ragdoll &&
    role.entity.ragdoll === findRagdoll(role, lookup);
  return context.ids.list().length === roles.length && roles.every(isSame);
}

/** Runs while the old Rapier world is still there, so that whatever is freed is freed from that. */
function clearStage({ context }: Host, roles: readonly Role[], lookup: Lookup): void {
  const { world, ids, moves } = context;
  for (const move of moves.underWay) move.abandon();
  const staying = new Set(roles.filter((role) => isInPlace(context, role)).map(({ entity }) => entity));
  for (const [, entity] of ids.list()) if (!staying.has(entity)) world.remove(entity);
  for (const role of roles) {
    const { entity } = role;
    if (entity.ragdoll !== findRagdoll(role, lookup)) world.removeComponent(entity, 'ragdoll');
  }
}

export function loadSimulation(
  host: Host,
  state: SavedSimulation,
  physicsBytes: Uint8Array,
  roles: readonly Role[],
  lookup: Lookup,
): void {
  const { sim, context, clock, levels } = host;
  const { world, ids, events } = context;
  const { physics } = sim;
  const restored = readPhysics(physics, physicsBytes);
  try {
    clearStage(host, roles, lookup);
  } catch (error) {
    restored.free();
    throw error;
  }

  rebindPhysics(physics, restored, lookup);
  physics.gravity = loadVector(lookup.peek('gravity', 0), state.gravity, lookup.isOwn);
  context.jointEdits.forget();
  context.jointEdits.anyFreed = state.jointsFreed;
  const wrappers = wrappersOf(physics, lookup);
  levels.load(
    state.levels.map((handles) => ({
      level: lookup.find<Level>('level', handles[0]),
      colliders: handles.map((handle) => wrappers.collider(handle)),
    })),
  );
  clock.load(state.clock);
  const controllers = loadControllers(context, roles, state.controllers, wrappers, lookup);
  roles.forEach((role, index) => loadEntity(host, role, controllers[index], wrappers, lookup));

  // Only now does anyone hear of an entity that is back, so that they find all of them whole.
  ids.load(state.ids);
  for (const { entity, saved } of roles) ids.assign(entity, saved.id);
  for (const { entity } of roles) {
    if (world.has(entity)) world.reindex(entity);
    else world.add(entity);
  }
  loadOrders(context, state.orders, lookup);
  for (const saved of state.moves) {
    const id = saved.entity;
    const links = wholeLinks(host, keyOfMove(id, saved.action), lookup);
    loadMove(host, ids.entity(id) as Character, id, saved, links, lookup);
  }
  events.pending = loadEvents(context, state.events, wrappers, lookup);
}
