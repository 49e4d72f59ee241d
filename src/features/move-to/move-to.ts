import type { Vector3Like } from 'three';
import { checkCapsule, type AnySimulation, type Capsule } from '../../core/index.js';
import { MoveTo } from './handle.js';
import { checkPath, resolveOptions, type MoveToOptions } from './options.js';
import { movingTo } from './plugin.js';

/**
 * Walks a character, or a bare capsule, straight to a point or through a list of them, and stops it there. The points
 * are copied, and move with the ground under them. It writes `control.move` until it ends, and replaces any earlier move.
 *
 * @example
 * const move = moveTo(sim, hero, { x: 4, y: 0, z: 2 }, { facing: { x: 0, y: 0, z: 1 } });
 * sim.on('arrived', ({ entity }) => console.log(entity === hero, move.outcome));
 */
export function moveTo(
  sim: AnySimulation,
  entity: Capsule,
  point: Vector3Like | readonly Vector3Like[],
  options: MoveToOptions = {},
): MoveTo {
  checkCapsule('moveTo', sim, entity);
  const path = checkPath(point);
  const settings = resolveOptions(entity, options);
  return new MoveTo(sim.use(movingTo), entity).start(path, settings);
}
