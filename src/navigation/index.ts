/**
 * Paths and avoidance on a navmesh. It needs the optional peer `recast-navigation`.
 *
 * @module surefoot/navigation
 */

export { buildNavmesh } from './build-navmesh.js';
export type { Navmesh, NavmeshPath } from './navmesh.js';
export type { NavmeshOptions } from './options.js';
export { navigating } from './plugin.js';
