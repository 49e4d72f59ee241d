import { Vector3 } from 'three';
import type { Piece } from '../geometry/piece.js';
import type { Surface } from '../geometry/surface.js';
import { Hit } from './hit.js';
import { Planes } from './planes.js';
import type { Probe } from './probe.js';

/** An overlap shallower than this is left alone, in metres. */
const ALLOWED_DEPTH = 1e-4;
/** One push is at most this share of the radius, so that it cannot carry the axis through a wall. */
const LONGEST_PUSH = 0.5;
const MOST_ROUNDS = 24;
/** Faces that meet at a sharp angle would shoot the capsule out by many times the overlap. That is a crush. */
const MOST_LEVERAGE = 4;

const STILL = new Vector3();
const start = new Vector3();
const origin = new Vector3();
const push = new Vector3();
const planes = new Planes();

export type SurfaceTest = (surface: Surface, probe: Probe) => boolean;

/** The deepest overlap that the last search found. */
export const overlap = { hit: new Hit(), depth: 0 };

export function findOverlap(probe: Probe, feet: Vector3, counts: SurfaceTest): boolean {
  probe.cover(feet, STILL);
  let deepest: Piece | undefined;
  let depth = ALLOWED_DEPTH;
  const { items, count } = probe.pieces;
  for (let index = 0; index < count; index++) {
    const piece = items[index];
    if (probe.leastGap(piece, feet) >= -depth) continue;
    const gap = probe.gap(piece, feet);
    if (gap >= -depth || gap >= -2 * piece.tolerance || !counts(piece.surface, probe)) continue;
    depth = -gap;
    deepest = piece;
  }
  if (!deepest) return false;
  overlap.hit.take(deepest);
  overlap.depth = depth;
  return true;
}

/**
 * Moves `feet` the shortest way out of the surfaces that count. If there is none nearby, it leaves them and
 * returns false. Taking the deepest overlap first keeps the seams of a flat mesh from pushing sideways.
 */
export function separate(probe: Probe, feet: Vector3, counts: SurfaceTest): boolean {
  const { up } = probe;
  const longest = probe.radius * LONGEST_PUSH;
  let reach = 0;
  start.copy(origin.copy(feet));
  planes.clear();
  for (let round = 0; round < MOST_ROUNDS; round++) {
    if (!findOverlap(probe, feet, counts)) return true;
    const { hit, depth } = overlap;
    reach ||= depth * MOST_LEVERAGE + 0.01;
    push.subVectors(feet, origin);
    // Ground lifts straight up, or standing on a slope would creep downhill.
    const upward = hit.normal.dot(up);
    if (upward >= probe.leastUp) planes.add(up, push.dot(up) + depth / upward);
    else planes.add(hit.normal, push.dot(hit.normal) + depth);
    if (!planes.project(push.set(0, 0, 0))) break;
    const isLong = push.length() > longest;
    feet.addVectors(origin, push.clampLength(0, longest));
    if (feet.distanceTo(start) > reach) break;
    if (isLong) {
      origin.copy(feet);
      planes.clear();
    }
  }
  feet.copy(start);
  return false;
}
