import type { Object3D } from 'three';
import type { Control, ControllerSettings, MovementMode } from '../../character/index.js';
import type { Entity } from '../components.js';

/** The components that the simulation's watchers act on as an entity comes and goes. */
export const WATCHED = ['controller', 'character', 'animator', 'object3d', 'follow'] as const;

/** The objects and functions that an entity had. Only the process that took a snapshot can give them back. */
export interface Parts extends Pick<Entity, (typeof WATCHED)[number] | 'transform' | 'control'> {
  mode?: MovementMode | null;
  filter?: ControllerSettings['filter'];
  face?: Control['face'];
}

const lastParts = /* @__PURE__ */ new WeakMap<Entity, Parts>();
/** A door that is still in the scene keeps its entity, which no snapshot could make again. */
const entityOfObject = /* @__PURE__ */ new WeakMap<Object3D, Entity>();

/** It gives the same object for as long as nothing in it changes. */
export function partsOf(entity: Entity): Parts {
  const { transform, control, controller, character, animator, object3d, follow } = entity;
  const [mode, filter, face] = [controller?.mode, controller?.tuning.filter, control?.face];
  const parts: Parts = {
    transform,
    control,
    controller,
    character,
    animator,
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
