import type { Vector3Like } from 'three';
import {
  describeValue,
  isFiniteVector,
  loadVector,
  saveVector,
  type App,
  type Character,
  type Entity,
  type LoadRefs,
  type Saved,
  type SaveRefs,
} from '../../core/index.js';
import { isObject3D } from '../ik/index.js';

/** A point in world space, or an entity. Either may move. */
export type WarpTarget = Vector3Like | { readonly transform: { readonly position: Vector3Like } };

/** `entity` is the id of the one that is followed, whether it was given whole or by its position. */
type SavedTarget = { point: number[]; isEntity: boolean; entity: number | null };

export const isEntity = (target: WarpTarget): boolean => 'transform' in target;

export const positionOf = (target: WarpTarget): Vector3Like =>
  'transform' in target ? target.transform.position : target;

export function checkTarget(target: WarpTarget): WarpTarget {
  if (isObject3D(target))
    throw new TypeError(
      'A warp cannot follow an Object3D, which moves with the frame. Give its entity, or its position.',
    );
  if (typeof target === 'object' && target !== null && isFiniteVector(positionOf(target))) return target;
  throw new TypeError(`The warp's target is ${describeValue(target)}. Give a finite point, or an entity.`);
}

function entityOf({ world }: App, target: WarpTarget): Entity | undefined {
  return isEntity(target)
    ? (target as Entity)
    : world.entities.find(({ transform }) => transform?.position === target);
}

/** `name` tells one of a warp's targets from another. */
export function saveTarget(app: App, name: string, target: WarpTarget, refs: SaveRefs): SavedTarget {
  refs.keep(name, target);
  // One character's state goes where ids mean nothing.
  const entity = refs.kind === 'snapshot' ? refs.entity(entityOf(app, target)) : null;
  return { point: saveVector(positionOf(target)), isEntity: isEntity(target), entity };
}

/** A restore of one character writes to nothing outside that character. */
export function loadTarget({ sim }: App, name: string, given: Saved, refs: LoadRefs): WarpTarget {
  const saved = given as SavedTarget;
  const isWhole = refs.kind === 'snapshot';
  const entity = refs.entity(saved.entity) as Character | undefined;
  if (entity) return saved.isEntity ? entity : entity.transform.position;
  const theirs = refs.kept<WarpTarget>(name);
  if (!saved.isEntity)
    return loadVector(
      theirs && !isEntity(theirs) ? positionOf(theirs) : null,
      saved.point,
      isWhole && refs.isOwn,
    );
  if (!theirs || !isEntity(theirs) || (isWhole && sim.idOf(theirs) !== undefined))
    return { transform: { position: loadVector(null, saved.point, false) } };
  // An entity of the user's own is theirs to put back. A character that had been removed goes where it was left.
  if (isWhole && 'controller' in theirs) loadVector(positionOf(theirs), saved.point, true);
  return theirs;
}
