import type { Object3D } from 'three';
import type { Graph } from '../animation/graph/graph.js';
import type { Control, ControllerSettings, MovementMode } from '../character/index.js';
import type { Entity } from '../core/components.js';
import type { Context } from '../core/context.js';
import { createAnimator, createView } from '../core/spawn.js';
import type { CharacterAsset } from '../import/index.js';
import type { SavedGraphName } from './format.js';
import type { GraphChooser } from './graphs.js';

type Held =
  'controller' | 'character' | 'animator' | 'characterView' | 'object3d' | 'follow' | 'transform' | 'control';

/** The objects and functions that an entity had. Only the process that took a snapshot can give them back. */
export interface Parts extends Pick<Entity, Held> {
  graph?: Graph;
  mode?: MovementMode | null;
  filter?: ControllerSettings['filter'];
  face?: Control['face'];
}

const lastParts = /* @__PURE__ */ new WeakMap<Entity, Parts>();
/** A door that is still in the scene keeps its entity, which no snapshot could make again. */
const entityOfObject = /* @__PURE__ */ new WeakMap<Object3D, Entity>();

/** It gives the same object for as long as nothing in it changes. */
export function partsOf(entity: Entity): Parts {
  const { transform, control, controller, character, animator, characterView, object3d, follow } = entity;
  const [mode, filter, face] = [controller?.mode, controller?.tuning.filter, control?.face];
  const parts: Parts = {
    transform,
    control,
    controller,
    character,
    animator,
    graph: animator?.graph,
    characterView,
    object3d,
    follow,
    mode,
    filter,
    face,
  };
  const last = lastParts.get(entity);
  if (last && (Object.keys(parts) as (keyof Parts)[]).every((name) => parts[name] === last[name]))
    return last;
  lastParts.set(entity, parts);
  if (object3d) entityOfObject.set(object3d, entity);
  return parts;
}

/** These parts with the asset and the graph that a state from elsewhere needs. It changes no entity. */
export function fitParts(
  context: Context,
  parts: Parts,
  character: CharacterAsset | undefined,
  saved: SavedGraphName | null | undefined,
  graphs: GraphChooser,
): Parts {
  if (character && character !== parts.character) {
    const graph = graphs.choose(saved, character.clips, character, undefined);
    const animator = createAnimator(context, character, graph);
    return { ...parts, character, animator, graph, characterView: createView(context, animator) };
  }
  return {
    ...parts,
    graph: parts.animator && graphs.choose(saved, parts.animator.clips, character, parts.graph),
  };
}

/** Gives an entity these components, takes away those that are undefined, and tells nobody. */
export function assignParts(entity: Entity, components: Entity): void {
  for (const name of Object.keys(components) as (keyof Entity)[]) {
    if (components[name] === undefined) delete entity[name];
    else if (entity[name] !== components[name]) Object.assign(entity, { [name]: components[name] });
  }
}
