import { init } from 'recast-navigation';
import type { Object3D } from 'three';
import { collectTriangles, describeValue, type AnySimulation } from '../index.js';
import { bake } from './bake.js';
import { LevelFrame } from './level-frame.js';
import { Navmesh } from './navmesh.js';
import { resolveOptions, type NavmeshOptions } from './options.js';
import { navigating, type Navigation } from './plugin.js';

/** Two calls of `init` at once would each load a module, and the second would orphan what the first had made. */
let loading: Promise<void> | undefined;

/**
 * Builds a navmesh from every mesh in `level`, where it stands now. Up is +Y.
 *
 * @example
 * const navmesh = await buildNavmesh(sim, level);
 * navmesh.moveTo(guard, { x: 10, y: 0, z: 4 });
 */
export async function buildNavmesh(
  sim: AnySimulation,
  level: Object3D,
  options: NavmeshOptions = {},
): Promise<Navmesh> {
  if (typeof sim?.use !== 'function')
    throw new TypeError(
      'buildNavmesh() needs a simulation first. Give the result of "await createSimulation()".',
    );
  if (!level?.isObject3D)
    throw new TypeError(
      `buildNavmesh() got ${describeValue(level)}. Give the Object3D that you gave to addLevel().`,
    );
  const settings = resolveOptions(options);
  // Both before the wait, in which a game that is running may move them.
  const batches = collectTriangles(level, settings.filter);
  const frame = new LevelFrame(settings.body);
  if (batches.length === 0)
    throw new Error(
      'buildNavmesh() found no triangles in the level. Add its meshes first, or wait for it to load.',
    );
  await (loading ??= init().catch((error: unknown) => {
    loading = undefined;
    throw error;
  }));
  if (sim.disposed) throw new Error('buildNavmesh() was called after dispose(). Create a new simulation.');
  const baked = bake(batches, settings);
  return new Navmesh(sim.use(navigating) as Navigation, baked, frame, settings);
}
