import { Quaternion, Vector3, type Object3D } from 'three';
import type { CharacterAsset } from '../import/index.js';
import { CharacterView } from '../view/character-view.js';
import { LinkedObject } from '../view/linked-object.js';
import { NodeView } from '../view/node-view.js';
import type { Character, Entity } from './components.js';
import type { Context } from './context.js';
import { noteAssetUse } from './gained-roles.js';
import { placeObject } from './place-object.js';
import { swapCharacter } from './set-character.js';
import { createAnimator, createCapsule } from './spawn.js';
import { takeEvents } from './systems/queue-animator-events.js';

const position = /* @__PURE__ */ new Vector3();
const rotation = /* @__PURE__ */ new Quaternion();

/** Gives an entity that came from `world.add` whatever a spawned character has and it lacks. */
function completeCharacter(context: Context, entity: Entity, character: CharacterAsset): void {
  const animator = entity.animator ?? createAnimator(context, character);
  const object3d = entity.object3d ?? new LinkedObject();
  const hasView = entity.characterView?.plan.rig === animator.clips.rig;
  const characterView = hasView ? entity.characterView : new CharacterView(animator, context.presenter);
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
  const isWhole = entity.animator && entity.object3d && entity.controller && hasView;
  if (isWhole && entity.transform === transform && entity.control === control) return;
  context.world.update(entity, { controller, transform, control, animator, object3d, characterView });
}

function watchCapsules(context: Context): void {
  const { world, queries, components, controllers, owners } = context;
  components.watch(queries.controlled, ['controller'], (entity) => {
    const { controller } = entity;
    controllers.revive(controller);
    owners.set(controller, entity);
    controller.isBlocked = (what) => entity.animator?.blockerOf(what) !== undefined;
    return () => controllers.remove(controller);
  });
  components.watch(queries.wantingCapsule, [], (entity) => {
    // While its controller is being taken away, an entity matches this query and still holds it.
    if ((entity as Entity).controller) return;
    const { controller } = createCapsule(controllers, entity.transform);
    controller.transform = entity.transform;
    controller.control = entity.control;
    world.addComponent<'controller'>(entity, 'controller', controller);
  });
}

function watchAnimators(context: Context): void {
  const { queries, components, events } = context;
  const lastAssets = new WeakMap<Entity, CharacterAsset>();
  components.watch(queries.characters, ['character'], (entity) => {
    const { character, animator } = entity;
    const last = lastAssets.get(entity);
    if (last && last !== character && animator?.clips.rig === last.rig) {
      entity.character = last;
      swapCharacter(context, entity as Character, character, {});
    }
    lastAssets.set(entity, character);
    completeCharacter(context, entity, character);
    return noteAssetUse(context, character);
  });
  components.watch(queries.animated, ['animator'], (entity) => {
    const { animator, characterView } = entity;
    animator.nodeKinds = context.nodeKinds;
    animator.onError = context.report;
    characterView?.setAnimator(animator);
    return () => {
      animator.mixer.release();
      takeEvents(entity, animator, events);
    };
  });
}

function watchViews({ world, queries, components, presenter, scene }: Context, sim: object): void {
  const addToScene = (object3d: Object3D): (() => void) | undefined => {
    if (!scene || object3d.parent || object3d === scene) return undefined;
    scene.add(object3d);
    return () => void object3d.removeFromParent();
  };
  components.watch(queries.linked, ['object3d'], ({ object3d }) => addToScene(object3d));
  components.watch(queries.followers, ['object3d'], ({ object3d }) => addToScene(object3d));

  const lastViews = new WeakMap<Entity, CharacterView>();
  components.watch(queries.modelled, ['characterView', 'object3d'], (entity) => {
    const { characterView: view, object3d } = entity;
    const last = lastViews.get(entity);
    if (last && last !== view) view.takeStepsFrom(last);
    lastViews.set(entity, view);
    if (!isWithin(view.model, object3d)) object3d.add(view.model);
    view.show(entity);
    presenter.add(view);
    entity.character?.equip?.(sim, entity);
    return () => {
      presenter.remove(view);
      view.dispose();
      // A despawned entity keeps its model, but one that lives on without it does not.
      components.defer(() => {
        const isShown = entity.characterView === view && queries.modelled.has(entity);
        if (world.has(entity) && !isShown) view.model.removeFromParent();
      });
    };
  });
  components.watch(queries.posedInPlace, ['animator', 'object3d'], (entity) => {
    // An entity that is losing its character or its view matches this query while it still holds them.
    if (lastViews.has(entity)) return undefined;
    const view = new NodeView(entity.animator);
    const removeFromScene = addToScene(entity.object3d);
    presenter.add(view);
    return () => {
      presenter.remove(view);
      view.dispose();
      removeFromScene?.();
    };
  });
}

function isWithin(node: Object3D | null, ancestor: Object3D): boolean {
  while (node && node !== ancestor) node = node.parent;
  return node !== null;
}

/** Ties ids, capsules, animators and views to the lives of their components. */
export function watchEntities(context: Context, sim: object): void {
  const { controlled, animated, followers } = context.queries;
  context.ids.watch(controlled);
  context.ids.watch(animated);
  context.ids.watch(followers);
  watchCapsules(context);
  watchAnimators(context);
  watchViews(context, sim);
}
