import { QueryFilterFlags, type Collider } from '@dimforge/rapier3d-compat';
import type { Vector3, Vector3Like } from 'three';
import type { Saved } from '../../common/saved.js';
import type { Character, Entity } from '../components.js';
import type { LinkLoader, LinkSaver } from '../moves/links.js';
import { positionOf, type WarpTarget } from '../moves/warp.js';
import type { Host } from './host.js';
import type { Lookup, Page } from './roster.js';
import { loadVector, saveVector } from './vectors.js';
import { wrappersOf } from './wrappers.js';

/** How far a ledge may be from its saved place and still be the same one, in metres. */
const LEDGE_REACH = 0.5;

/** `entity` is the id of the one that is followed, whether it was given whole or by its position. */
type SavedTarget = { point: number[]; isEntity: boolean; entity: number | null };

const isEntity = (target: WarpTarget): boolean => 'transform' in target;

const asPoint = (target: WarpTarget | undefined): Vector3Like | null =>
  target && !isEntity(target) ? (target as Vector3Like) : null;

/** For an entity that is not known here. */
const standIn = ({ point }: SavedTarget): WarpTarget => ({
  transform: { position: loadVector(null, point, false) },
});

/** Tells a move from the others of its character, and from those of others. */
export const keyOfMove = (id: number, serial: number): string => `${id} ${serial}`;

/** With `findId`, it saves which entity a target is. One character's state goes where ids mean nothing. */
export function linkSaver(
  key: string,
  page: Page,
  findId?: (target: WarpTarget) => number | undefined,
): LinkSaver {
  return {
    target(name, target): SavedTarget {
      page.keep(name, key, target);
      return {
        point: saveVector(positionOf(target)),
        isEntity: isEntity(target),
        entity: findId?.(target) ?? null,
      };
    },
    collider(collider) {
      page.keep('colliders', collider.handle, collider);
      return collider.handle;
    },
  };
}

export function findTargetId({ context }: Host, target: WarpTarget): number | undefined {
  const entity = isEntity(target)
    ? (target as Entity)
    : context.queries.controlled.entities.find(({ transform }) => transform?.position === target);
  return entity && context.ids.of(entity);
}

/** For a simulation that has been restored whole, but for its moves. */
export function wholeLinks({ sim, context }: Host, key: string, lookup: Lookup): LinkLoader {
  return {
    target(name: string, given: Saved): WarpTarget {
      const saved = given as SavedTarget;
      if (saved.entity !== null) {
        const entity = context.ids.entity(saved.entity) as Character;
        return saved.isEntity ? entity : entity.transform.position;
      }
      const theirs = lookup.peek<WarpTarget>(name, key);
      if (!saved.isEntity) return loadVector(asPoint(theirs), saved.point, lookup.isOwn);
      if (!theirs || !isEntity(theirs) || context.ids.of(theirs as Entity)) return standIn(saved);
      // An entity of the user's own is theirs to put back. One of ours had been removed, and goes where it was left.
      if (context.ids.lastOf(theirs as Entity)) loadVector(positionOf(theirs), saved.point, true);
      return theirs;
    },
    collider: (handle) => wrappersOf(sim.physics, lookup).collider(handle),
  };
}

/** For one character, in a world that has gone on, or is another. Nothing outside the character is written to. */
export function aloneLinks(
  { sim: { physics } }: Host,
  entity: Character,
  key: string,
  lookup: Lookup,
): LinkLoader {
  const isNear = (collider: Collider, point: Vector3): boolean =>
    point.distanceTo(collider.projectPoint(point, true)?.point ?? point) < LEDGE_REACH;
  return {
    target(name: string, given: Saved): WarpTarget {
      const saved = given as SavedTarget;
      const theirs = lookup.peek<WarpTarget>(name, key);
      if (!saved.isEntity) return loadVector(asPoint(theirs), saved.point, false);
      return theirs && isEntity(theirs) ? theirs : standIn(saved);
    },
    collider(handle, point) {
      const named = wrappersOf(physics, lookup).collider(handle);
      if (lookup.isOwn) return named;
      const { body, tuning } = entity.controller;
      // prettier-ignore
      const nearest = physics.projectPoint(
        point, false, QueryFilterFlags.EXCLUDE_SENSORS, tuning.collisionGroups, undefined, body,
      )?.collider;
      return nearest && isNear(nearest, point) ? nearest : named;
    },
  };
}
