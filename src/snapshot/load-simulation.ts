import { findCollider } from '../compat/rapier-handles.js';
import { readPhysics, rebindPhysics } from '../compat/rapier-rebind.js';
import type { Context } from '../core/context.js';
import type { Level } from '../core/level/levels.js';
import { loadVector } from '../core/load-vector.js';
import { snapshotLoadRefs } from './component-refs.js';
import { detachComponents, hasAny, loadComponents } from './components.js';
import type { Match } from './entity-matcher.js';
import { loadEvents } from './events.js';
import type { SavedSimulation } from './format.js';
import type { Host } from './host.js';
import type { SnapshotLookup } from './identity-registry.js';
import type { LevelShape } from './level-shapes.js';
import { loadEntities, staysInWorld } from './load-entities.js';
import { loadOrders } from './orders.js';

/** All that a restore needs, once it is known to fit. */
export interface Plan {
  readonly state: SavedSimulation;
  readonly physicsBytes: Uint8Array;
  readonly matches: readonly Match[];
  /** By handle. */
  readonly levelShapes: ReadonlyMap<number, LevelShape>;
  readonly lookup: SnapshotLookup;
}

/** Whether loading runs code that is not the core's, which may throw: a listener to the world, or a plug-in's hook. */
export function runsOtherCode(context: Context, { matches, state }: Plan): boolean {
  const changes = (match: Match): boolean =>
    !staysInWorld(context, match) ||
    match.entity.animator !== match.parts.animator ||
    hasAny(context.components.saved, match.entity, match.saved.components);
  const hasPluginEvents = state.events.some(({ type }) => context.events.hooks.has(type));
  return context.ids.list().length !== matches.length || hasPluginEvents || matches.some(changes);
}

/** Runs while the old Rapier world is still there, so that whatever is freed is freed from that. */
function removeWhatGoes(context: Context, matches: readonly Match[]): void {
  const staying = new Set(
    matches.filter((match) => staysInWorld(context, match)).map(({ entity }) => entity),
  );
  for (const [, entity] of context.ids.list()) {
    detachComponents(context.components.saved, entity);
    if (!staying.has(entity)) context.world.remove(entity);
  }
}

function loadLevels({ physics, levels }: Context, { state, levelShapes, lookup }: Plan): void {
  for (const [handle, shape] of levelShapes) shape.giveTo(physics, physics.getCollider(handle));
  levels.load(
    state.levels.map((handles) => ({
      level: lookup.find<Level>('level', handles[0]),
      colliders: handles.map((handle) => findCollider(physics, handle, lookup.peek('colliders', handle))),
    })),
  );
}

export function loadSimulation({ context, jointEdits }: Host, plan: Plan): void {
  const { world, physics, ids, events, components } = context;
  const { state, matches, lookup } = plan;
  const restored = readPhysics(physics, plan.physicsBytes);
  try {
    removeWhatGoes(context, matches);
  } catch (error) {
    restored.free();
    throw error;
  }

  rebindPhysics(physics, restored, lookup);
  physics.gravity = loadVector(lookup.peek('gravity', 0), state.gravity, lookup.isOwn);
  jointEdits.forget();
  jointEdits.anyFreed = state.jointsFreed;
  loadLevels(context, plan);
  context.clock.load(state.clock);
  loadEntities(context, matches, state.controllers, lookup);
  ids.load(state.ids);
  for (const { entity, saved } of matches) ids.assign(entity, saved.id);
  const refsOf = snapshotLoadRefs(context, 'snapshot', lookup);
  try {
    for (const { entity, saved } of matches)
      loadComponents(components.saved, entity, saved.id, saved.components, refsOf);
  } finally {
    // Only now does anyone hear of an entity that is back, so that they find all of them whole.
    for (const { entity } of matches) {
      if (world.has(entity)) world.reindex(entity);
      else world.add(entity);
    }
  }
  for (const { entity } of matches) components.sync(entity);
  loadOrders(context, state.orders, lookup);
  events.pending = loadEvents(context, state.events, lookup, refsOf);
}
