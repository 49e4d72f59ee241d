import { Quaternion, Vector3, type Object3D } from 'three';
import { LinkedObject } from '../view/linked-object.js';
import { NodeView } from '../view/node-view.js';
import type { Entity } from './components.js';
import { watch } from './life-cycle.js';
import { placeObject } from './place-object.js';
import type { Context } from './schedule.js';
import { createAnimator, createCapsule, createModel } from './spawn.js';
import { takeEvents } from './systems/queue-animator-events.js';

const position = /* @__PURE__ */ new Vector3();
const rotation = /* @__PURE__ */ new Quaternion();

/** Gives an entity that came from `world.add` whatever a spawned character has and it lacks. */
function completeCharacter(context: Context, entity: Entity & Required<Pick<Entity, 'character'>>): void {
  const { character } = entity;
  const animator = entity.animator ?? createAnimator(character);
  const object3d = entity.object3d ?? new LinkedObject();
  const controller =
    entity.controller ??
    createCapsule(context.controllers, {
      character,
      position: entity.transform?.position,
      rotation: entity.transform?.rotation,
    }).controller;
  if (entity.transform?.position && entity.transform.rotation) controller.transform = entity.transform;
  if (entity.control) controller.control = entity.control;
  const { transform, control } = controller;
  placeObject(object3d, position.copy(transform.position), rotation.copy(transform.rotation));
  // A spawned character lacks nothing, and an update would have every query look at it again.
  const isWhole = entity.animator && entity.object3d && entity.controller;
  if (isWhole && entity.transform === transform && entity.control === control) return;
  context.world.update(entity, { controller, transform, control, animator, object3d });
}

/** Ties animators and their views to the lives of their entities. Returns what undoes it. */
export function watchAnimators(context: Context, scene: Object3D | undefined): () => void {
  const { queries, events, views, presenter } = context;
  const report = (error: unknown): void => events.report(error);
  const stops = [
    watch(queries.characters, report, (entity) => completeCharacter(context, entity)),
    watch(queries.animated, report, (entity) => {
      const { animator } = entity;
      return () => {
        animator.mixer.release();
        takeEvents(entity, animator, events);
      };
    }),
    watch(queries.posed, report, (entity) => {
      const { animator, object3d, character } = entity;
      if (character && !views.has(animator)) createModel(context, animator, object3d);
      const view = views.get(animator) ?? new NodeView(animator);
      const addsToScene = scene && !character && !object3d.parent && object3d !== scene;
      if (addsToScene) scene.add(object3d);
      views.get(animator)?.show(entity);
      presenter.add(view);
      return () => {
        presenter.remove(view);
        view.dispose();
        if (addsToScene) object3d.removeFromParent();
      };
    }),
  ];
  return () => stops.forEach((stop) => stop());
}
