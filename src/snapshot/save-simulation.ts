import type { Collider } from '@dimforge/rapier3d-compat';
import { rapierOf } from '../compat/rapier-copy.js';
import type { Action } from '../animation/playback/action.js';
import type { Controller } from '../character/index.js';
import { saveControllers } from '../character/saving/controllers.js';
import { saveVector } from '../common/saved.js';
import { keepWrappers } from '../compat/rapier-rebind.js';
import type { Entity } from '../core/components.js';
import type { Context } from '../core/context.js';
import { saveFollow } from '../core/follow.js';
import { bindComponents } from '../core/systems/bind-components.js';
import { saveAnimatorOf } from './actions.js';
import { saveAsset } from './assets.js';
import { snapshotSaveRefs } from './component-refs.js';
import { saveComponents } from './components.js';
import { saveEvents } from './events.js';
import type { SavedEntity, SavedGraph, SavedSimulation } from './format.js';
import { saveGraph } from './graphs.js';
import type { Host } from './host.js';
import type { SnapshotRefs } from './identity-registry.js';
import type { LevelShape } from './level-shapes.js';
import { saveOrders } from './orders.js';
import { partsOf } from './parts.js';
import { saveRenderOptions } from './render-options.js';

function keepEntity(entity: Entity, id: number, refs: SnapshotRefs): void {
  const { character, controller, follow } = entity;
  refs.keep('entity', id, entity);
  refs.keep('parts', id, partsOf(entity));
  if (character) refs.keep('asset', `${character.name} ${character.fingerprint}`, character);
  // These may have been removed from Rapier since the last tick.
  if (follow) refs.keep('bodies', follow.body.handle, follow.body);
  for (const sensor of controller?.sensors ?? []) refs.keep('colliders', sensor.handle, sensor);
}

function saveEntities(
  context: Context,
  refs: SnapshotRefs,
): Pick<SavedSimulation, 'graphs' | 'entities' | 'events'> {
  const places = new Map<Controller, number>(context.controllers.list().map((one, place) => [one, place]));
  const held = new Map<Entity, Action[]>();
  const refsOf = snapshotSaveRefs(context, 'snapshot', refs, held);
  const events = saveEvents(context, refsOf);
  const graphs: SavedGraph[] = [];
  const placeOfKey = new Map<string, number>();
  const placeOfGraph = (graph: SavedGraph): number => {
    const key = graph.isDefault ? graph.digest : `own ${graph.digest}`;
    if (!placeOfKey.has(key)) placeOfKey.set(key, graphs.push(graph) - 1);
    return placeOfKey.get(key)!;
  };
  const entities = context.ids.list().map(([id, entity]): SavedEntity => {
    const { controller, character, animator, follow, saveKey = null } = entity;
    // Before the animator, which must save the actions that they name.
    const components = saveComponents(context.components.saved, entity, id, refsOf);
    keepEntity(entity, id, refs);
    return {
      id,
      controller: controller ? (places.get(controller) ?? -1) : null,
      character: saveAsset(context, entity),
      name: animator && !character ? animator.clips.rig.name : null,
      saveKey,
      graph: animator?.graph ? placeOfGraph(saveGraph(animator.graph)) : null,
      animator: animator ? saveAnimatorOf(animator, id, held.get(entity) ?? [], refs) : null,
      look: saveRenderOptions(entity),
      follow: follow ? saveFollow(follow) : null,
      components,
    };
  });
  return { graphs, entities, events };
}

/** All but Rapier's own state. It notes in `refs` which object each id and handle stands for. */
export function saveSimulation(
  { context, jointEdits }: Host,
  refs: SnapshotRefs,
  leftOut: ReadonlyMap<Collider, LevelShape>,
): SavedSimulation {
  const { physics, clock, levels } = context;
  // A controller saves the `control` and the `transform` that it points at, which the user may have replaced.
  bindComponents(context);
  keepWrappers(physics, refs);
  refs.keep('gravity', 0, physics.gravity);
  return {
    rapier: rapierOf(physics).version(),
    tickRate: clock.tickRate,
    clock: clock.save(),
    gravity: saveVector(physics.gravity),
    jointsFreed: jointEdits.anyFreed,
    ids: context.ids.save(),
    levels: levels.list().map((level) => {
      const handles = level.colliders.map(({ handle }) => handle);
      refs.keep('level', handles[0], level);
      return handles;
    }),
    leftOut: [...leftOut].map(([{ handle }, shape]) => {
      refs.keep('levelShape', shape.digest, shape);
      return [handle, shape.digest];
    }),
    controllers: saveControllers(context.controllers),
    ...saveEntities(context, refs),
    orders: saveOrders(context, refs),
  };
}
