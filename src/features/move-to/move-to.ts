import type { World } from 'miniplex';
import type { Vector3Like } from 'three';
import type { AnySimulation, Capsule } from '../../core/index.js';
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
  if (sim?.disposed) throw new Error('moveTo() was called after dispose(). Create a new simulation.');
  if (!entity?.controller || !(sim?.world as World<Capsule> | undefined)?.has(entity))
    throw new TypeError('moveTo() got no character of this simulation. Give the result of sim.spawn().');
  const path = checkPath(point);
  const settings = resolveOptions(entity, options);
  return new MoveTo(sim.use(movingTo), entity).start(path, settings);
}
