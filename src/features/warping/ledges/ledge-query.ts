import { Vector3, type Vector3Like } from 'three';
import {
  checkCapsule,
  checkNumber,
  checkOptionNames,
  checkVector,
  type AnySimulation,
  type Capsule,
  type Controller,
} from '../../../core/index.js';
import { LedgeFinder, type Ledge, type LedgeLimits } from './find-ledge.js';

/** Where to look for a ledge. Defaults that are lengths are multiplied by `controller.sizeFactor`. */
export interface LedgeQuery {
  /** Which way to look, in world space. Default: the way that the character faces. */
  direction?: Vector3Like;
  /** The lowest edge, in metres above the feet. Default 0.5. */
  minHeight?: number;
  /** The highest edge, in metres above the feet. Default 2. */
  maxHeight?: number;
  /** How far the wall may be from the capsule, in metres. Default 0.6. */
  reach?: number;
}

export const QUERY_NAMES = ['direction', 'minHeight', 'maxHeight', 'reach'];

export function checkLimits({ rotation, up, sizeFactor }: Controller, query: LedgeQuery): LedgeLimits {
  const direction = new Vector3(0, 0, 1).applyQuaternion(rotation);
  if (query.direction) {
    const given = new Vector3().copy(checkVector('direction', query.direction)).projectOnPlane(up);
    // An idle stick gives no direction, and the character's facing will do.
    if (given.lengthSq() > 1e-12) direction.copy(given).normalize();
  }
  const minHeight = checkNumber('minHeight', query.minHeight ?? 0.5 * sizeFactor, 0, 100);
  const maxHeight = checkNumber('maxHeight', query.maxHeight ?? 2 * sizeFactor, minHeight, 100);
  return {
    direction,
    minHeight,
    maxHeight,
    reach: checkNumber('reach', query.reach ?? 0.6 * sizeFactor, 0, 100),
  };
}

/**
 * The lowest edge ahead of a character that has a wall under it and ground on it, or undefined. It moves nothing, and
 * does not ask whether there is room on top.
 *
 * @example
 * const ledge = findLedge(sim, hero, { maxHeight: 3.5 });
 * if (ledge) console.log(`Press Space to climb ${ledge.height.toFixed(1)} m`);
 */
export function findLedge(sim: AnySimulation, entity: Capsule, query: LedgeQuery = {}): Ledge | undefined {
  const { controller } = checkCapsule('findLedge', sim, entity);
  checkOptionNames('findLedge()', query, QUERY_NAMES);
  const [lowest] = new LedgeFinder(sim.physics, controller).edges(checkLimits(controller, query));
  return lowest;
}
