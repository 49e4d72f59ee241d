import type { RigidBody } from '@dimforge/rapier3d-compat';
import type { Box3, Mesh } from 'three';
import { checkNumber, checkOptionNames, checkVector, describeValue } from '../index.js';

/** The options of `buildNavmesh`. The sizes are those of the largest character that will use it. */
export interface NavmeshOptions {
  /** How far paths keep from walls and edges, in metres. Default 0.3. */
  radius?: number;
  /** The least headroom, in metres. Default 1.8. */
  height?: number;
  /** The tallest step, in metres. Default 0.35. */
  stepHeight?: number;
  /** The steepest ground, in radians. Default π/4. */
  maxSlope?: number;
  /** How finely the level is sampled, in metres. Default from a quarter of `radius` to half, as the level grows. */
  cellSize?: number;
  /** The part of the level to cover, in world space. Default all of it. */
  bounds?: Box3;
  /** Return false to leave a mesh out, as for `addLevel`. Default: every mesh counts. */
  filter?: (mesh: Mesh) => boolean;
  /** The body that the level moves with, such as a ship's. Default none. */
  body?: RigidBody;
  /** What snapshots and saved games call it. It replaces an earlier navmesh of this name. Default 'default'. */
  name?: string;
}

export type NavmeshSettings = NavmeshOptions &
  Required<Pick<NavmeshOptions, 'radius' | 'height' | 'stepHeight' | 'maxSlope' | 'name'>>;

const NAMES = ['radius', 'height', 'stepHeight', 'maxSlope', 'cellSize', 'bounds', 'filter', 'body', 'name'];

export function resolveOptions(options: NavmeshOptions): NavmeshSettings {
  checkOptionNames('buildNavmesh()', options, NAMES);
  const { radius = 0.3, height = 1.8, stepHeight = 0.35, maxSlope = Math.PI / 4, name = 'default' } = options;
  const { cellSize, bounds, filter, body } = options;
  for (const [option, size] of Object.entries({ radius, height, cellSize: cellSize ?? 1 }))
    checkNumber(`The option "${option}"`, size, 0.001, 1000);
  checkNumber('The option "stepHeight"', stepHeight, 0, 1000);
  checkNumber('The option "maxSlope", in radians,', maxSlope, 0, Math.PI / 2);
  if (bounds) for (const corner of ['min', 'max'] as const) checkVector(`bounds.${corner}`, bounds[corner]);
  const refuse = (option: keyof NavmeshOptions, wanted: string): never => {
    throw new TypeError(`The option "${option}" is ${describeValue(options[option])}. Give ${wanted}.`);
  };
  if (filter !== undefined && typeof filter !== 'function') refuse('filter', 'a function');
  if (body !== undefined && !(typeof body?.bodyType === 'function' && body.isValid()))
    refuse('body', 'a rigid body that is in the world');
  if (typeof name !== 'string') refuse('name', 'a string');
  return { ...options, radius, height, stepHeight, maxSlope, name };
}
