import { version } from '@dimforge/rapier3d-compat';
import type { Action } from '../../animation/playback/action.js';
import type { Controller } from '../../character/index.js';
import type { Entity } from '../components.js';
import { saveFollow } from '../follow.js';
import { bindComponents } from '../systems/bind-components.js';
import { saveAnimator } from './actions.js';
import { saveAsset, saveGraph } from './assets.js';
import { pendingActions, saveEvents } from './events.js';
import type { SavedEntity, SavedGraph, SavedSimulation } from './format.js';
import type { Host } from './host.js';
import { saveLook } from './looks.js';
import { findTargetId, keyOfMove, linkSaver } from './move-links.js';
import { saveMove } from './moves.js';
import { saveOrders } from './orders.js';
import { partsOf } from './parts.js';
import { keepWrappers } from './rebind-physics.js';
import type { Page } from './roster.js';
import { saveVector } from './vectors.js';

function keepEntity(entity: Entity, id: number, page: Page): void {
  const { character, controller, follow, ragdoll } = entity;
  page.keep('entity', id, entity);
  page.keep('parts', id, partsOf(entity));
  page.keep('ragdoll', id, ragdoll);
  if (character) page.keep('asset', character.fingerprint, character);
  // These may have been removed from Rapier since the last tick.
  if (follow) page.keep('bodies', follow.body.handle, follow.body);
  for (const sensor of controller?.sensors ?? []) page.keep('colliders', sensor.handle, sensor);
}

function saveEntities({ context }: Host, page: Page): Pick<SavedSimulation, 'graphs' | 'entities'> {
  const places = new Map<Controller, number>(context.controllers.list().map((one, place) => [one, place]));
  const pending = pendingActions(context);
  const graphs: SavedGraph[] = [];
  const placeOfDigest = new Map<string, number>();
  const placeOfGraph = (graph: SavedGraph): number => {
    if (!placeOfDigest.has(graph.digest)) placeOfDigest.set(graph.digest, graphs.push(graph) - 1);
    return placeOfDigest.get(graph.digest)!;
  };
  const entities = context.ids.list().map(([id, entity]): SavedEntity => {
    const { controller, character, animator, follow, ragdoll } = entity;
    const held = [...(pending.get(entity) ?? []), ragdoll?.action, context.moves.of(entity)?.action];
    keepEntity(entity, id, page);
    return {
      id,
      controller: controller ? (places.get(controller) ?? -1) : null,
      character: saveAsset(character),
      name: animator && !character ? animator.clips.rig.name : null,
      graph: animator?.graph ? placeOfGraph(saveGraph(animator.graph)) : null,
      animator: animator ? saveAnimator(animator, id, held.filter(Boolean) as Action[], page) : null,
      look: saveLook(context, entity),
      follow: follow ? saveFollow(follow) : null,
      ragdoll: ragdoll?.save() ?? null,
    };
  });
  return { graphs, entities };
}

/** All but Rapier's own state. It notes on `page` which object each id and handle stands for. */
export function saveSimulation(host: Host, page: Page): SavedSimulation {
  const { sim, context, clock, levels } = host;
  // A controller saves the `control` and the `transform` that it points at, which the user may have replaced.
  bindComponents(context);
  keepWrappers(sim.physics, page);
  page.keep('gravity', 0, sim.physics.gravity);
  return {
    rapier: version(),
    tickRate: clock.tickRate,
    clock: clock.save(),
    gravity: saveVector(sim.physics.gravity),
    jointsFreed: context.jointEdits.anyFreed,
    ids: context.ids.save(),
    levels: levels.list().map((level) => {
      const handles = level.colliders.map(({ handle }) => handle);
      page.keep('level', handles[0], level);
      return handles;
    }),
    controllers: context.controllers.save(),
    ...saveEntities(host, page),
    orders: saveOrders(context, page),
    moves: context.moves.underWay.map((move) => {
      const id = context.ids.of(move.entity)!;
      const links = linkSaver(keyOfMove(id, move.action.serial), page, (target) =>
        findTargetId(host, target),
      );
      return { entity: id, ...saveMove(move, id, links, page) };
    }),
    events: saveEvents(context, page),
  };
}
