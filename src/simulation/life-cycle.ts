import type { Query } from 'miniplex';
import type { Object3D } from 'three';
import type { Controller } from '../character/index.js';
import type { Entity } from './components.js';
import type { Context } from './schedule.js';
import { createCapsule } from './spawn.js';

/**
 * Calls `adopt` once for each entity that is in `query` now or joins it later, and the function that it
 * returns when that entity leaves. Returns a function that stops watching and releases them all.
 */
export function watch<E extends object>(
  query: Query<E>,
  report: (error: unknown) => void,
  adopt: (entity: E) => (() => void) | void,
): () => void {
  const releases = new Map<E, (() => void) | void>();
  const add = (entity: E): void => {
    if (releases.has(entity)) return;
    releases.set(entity, undefined);
    // A throw from here would leave the entity half indexed.
    try {
      const release = adopt(entity);
      if (releases.has(entity)) releases.set(entity, release);
      else release?.();
    } catch (error) {
      report(error);
    }
  };
  const remove = (entity: E): void => {
    const release = releases.get(entity);
    releases.delete(entity);
    release?.();
  };
  const subscriptions = [query.onEntityAdded.subscribe(add), query.onEntityRemoved.subscribe(remove)];
  [...query.entities].forEach(add);
  return () => {
    subscriptions.forEach((unsubscribe) => unsubscribe());
    [...releases.keys()].forEach(remove);
  };
}

/** Ties capsules and linked objects to the lives of their entities. Returns what undoes it. */
export function watchEntities(
  { world, queries, controllers, events }: Context,
  owners: WeakMap<Controller, Entity>,
  scene: Object3D | undefined,
): () => void {
  const report = (error: unknown): void => events.report(error);
  const show = ({ object3d }: { object3d: Object3D }): (() => void) | void => {
    if (!scene || object3d.parent) return undefined;
    scene.add(object3d);
    return () => void object3d.removeFromParent();
  };
  const stops = [
    watch(queries.controlled, report, (entity) => {
      const { controller } = entity;
      controllers.revive(controller);
      owners.set(controller, entity);
      return () => controllers.remove(controller);
    }),
    watch(queries.wantingCapsule, report, (entity) => {
      // While its controller is being taken away, an entity matches this query and still holds it.
      if ((entity as Entity).controller) return;
      const { controller } = createCapsule(controllers, entity.transform);
      controller.transform = entity.transform;
      controller.control = entity.control;
      world.addComponent<'controller'>(entity, 'controller', controller);
    }),
    watch(queries.linked, report, show),
    watch(queries.followers, report, show),
  ];
  return () => stops.forEach((stop) => stop());
}
