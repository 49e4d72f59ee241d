import { Vector3 } from 'three';
import { netExits } from '../geometry/net-exits.js';
import { Hit } from './hit.js';
import type { Probe } from './probe.js';
import { findOverlap, separate } from './separate.js';

/** How far to look for the skin of a mesh that the character may be inside, in its own heights. */
const BURIAL_REACH = 5;
/** A face this near to the feet, in metres, is a floor that the character was put on, whichever way it faces. */
const FLOOR_REACH = 0.05;
/** The search for free space widens by this factor, from half a radius to this many of its heights. */
const SEARCH_GROWTH = 1.25;
export const SEARCH_HEIGHTS = 100;
/** In the character's frame. Up comes first, since it wins a tie, and down last. */
const WAYS_OUT = [1, 0, -1].flatMap((y) =>
  [0, 1, -1].flatMap((x) => [0, 1, -1].filter((z) => x || y || z).map((z) => ({ x, y, z }))),
);

const origin = new Vector3();
const direction = new Vector3();
const way = new Vector3();
const trial = new Vector3();
const unused = new Vector3();
const hit = new Hit();

function exitsToward(probe: Probe, x: number, y: number, z: number, reach: number): boolean {
  direction.set(x, y, z).applyQuaternion(probe.controller.state.rotation);
  probe.coverRay(origin, direction, reach);
  return netExits(probe.pieces, origin, direction, reach) > 0;
}

/** A mesh is only a skin, so a capsule can be deep inside a solid and touch nothing. Its back faces tell. */
function isBuried(probe: Probe, feet: Vector3): boolean {
  const reach = BURIAL_REACH * probe.height;
  origin.copy(feet).addScaledVector(probe.up, FLOOR_REACH);
  if (!exitsToward(probe, 0, 1, 0, reach) || exitsToward(probe, 0, -1, 0, 2 * FLOOR_REACH)) return false;
  return (
    exitsToward(probe, 0, -1, 0, reach) ||
    (exitsToward(probe, 1, 0, 0, reach) &&
      exitsToward(probe, -1, 0, 0, reach) &&
      exitsToward(probe, 0, 0, 1, reach) &&
      exitsToward(probe, 0, 0, -1, reach))
  );
}

/** The distance to the first surface along `sign` times up, or Infinity. Short looks gather few triangles. */
function lookAlongUp(probe: Probe, from: Vector3, sign: number, reach: number): number {
  const length = BURIAL_REACH * probe.height;
  direction.copy(probe.up).multiplyScalar(sign);
  for (let start = 0; start < reach; start += length) {
    probe.forget();
    origin.copy(from).addScaledVector(direction, start);
    const distance = probe.raycast(origin, direction, Math.min(length, reach - start), unused);
    if (distance < Infinity) return start + distance;
  }
  return Infinity;
}

/** Terrain is an open sheet. With its back overhead and nothing at all below, the character is under it. */
function riseThroughTerrain(probe: Probe): void {
  const { position } = probe.controller.state;
  const reach = SEARCH_HEIGHTS * probe.height;
  trial.copy(position).addScaledVector(probe.up, probe.radius);
  if (lookAlongUp(probe, trial, -1, reach) < Infinity) return;
  const depth = lookAlongUp(probe, trial, 1, reach);
  if (depth === Infinity) return;
  origin.copy(trial).addScaledVector(probe.up, depth - FLOOR_REACH);
  if (exitsToward(probe, 0, 1, 0, 2 * FLOOR_REACH)) position.copy(trial).addScaledVector(probe.up, depth);
}

/** Moves the character to the nearest free space, through whatever is in between. Returns whether it found any. */
export function escape(probe: Probe): boolean {
  const { position, rotation } = probe.controller.state;
  for (let distance = probe.radius / 2; distance < SEARCH_HEIGHTS * probe.height; distance *= SEARCH_GROWTH) {
    for (const candidate of WAYS_OUT) {
      way.copy(candidate).setLength(distance).applyQuaternion(rotation);
      trial.addVectors(position, way);
      probe.forget();
      if (findOverlap(probe, trial, hit) > 0 || isBuried(probe, trial)) continue;
      // Under the floor is free too, and the worst place to be.
      if (candidate.y < 0 && lookAlongUp(probe, trial, -1, 2 * probe.height) === Infinity) continue;
      probe.sweep(trial, way.negate(), hit);
      position.copy(trial);
      return true;
    }
  }
  return false;
}

/** Gets a character that was just placed out of any geometry. */
export function getFree(probe: Probe): void {
  const { position } = probe.controller.state;
  riseThroughTerrain(probe);
  // Once the axis itself is in something, contacts no longer say which way is out.
  const isShallow = findOverlap(probe, position, hit) < probe.radius * 0.999;
  if (!isShallow || !separate(probe, position) || isBuried(probe, position)) escape(probe);
}
