import { Vector3 } from 'three';
import type { Piece } from '../geometry/piece.js';
import { Hit } from './hit.js';
import { Planes } from './planes.js';
import type { Probe } from './probe.js';

/** An overlap shallower than this is left alone, in metres. */
const ALLOWED_DEPTH = 1e-4;
const MOST_ROUNDS = 12;
/** Faces that meet at a sharp angle would shoot the capsule out by many times the overlap. That is a crush. */
const MOST_LEVERAGE = 4;

const STILL = new Vector3();
const start = new Vector3();
const push = new Vector3();
const obstacle = new Hit();
const planes = new Planes();

/** How deep the capsule is in what it overlaps most, which goes in `hit`. Returns 0 if it is free. */
export function findOverlap(probe: Probe, feet: Vector3, hit: Hit): number {
  probe.cover(feet, STILL);
  let deepest: Piece | undefined;
  let depth = ALLOWED_DEPTH;
  const { pieces } = probe;
  for (let index = 0; index < pieces.count; index++) {
    const piece = pieces.items[index];
    if (probe.leastGap(piece, feet) >= -depth) continue;
    probe.measure(piece, feet);
    const { gap } = piece;
    if (gap >= -depth || gap >= -2 * piece.tolerance) continue;
    if (piece.addContents) pieces.open(index--);
    else {
      depth = -gap;
      deepest = piece;
    }
  }
  if (!deepest) return 0;
  hit.take(deepest);
  return depth;
}

/**
 * Moves `feet` the shortest way out of all overlaps, and through nothing. If there is no such way nearby, it
 * leaves them and returns false. Taking the deepest first keeps the seams of a flat mesh from pushing sideways.
 */
export function separate(probe: Probe, feet: Vector3): boolean {
  const { up } = probe;
  let reach = 0;
  start.copy(feet);
  planes.clear();
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const depth = findOverlap(probe, feet, obstacle);
    if (depth === 0) return true;
    reach ||= depth * MOST_LEVERAGE + 0.01;
    push.subVectors(feet, start);
    // Ground lifts straight up, or standing on a slope would creep downhill.
    const upward = obstacle.normal.dot(up);
    if (upward >= probe.leastUp && round === 0) planes.add(up, depth / upward);
    else planes.add(obstacle.normal, push.dot(obstacle.normal) + depth);
    if (!planes.project(push.set(0, 0, 0)) || push.length() > reach) break;
    if (probe.sweep(feet, push.add(start).sub(feet), obstacle)) {
      planes.add(obstacle.normal, push.subVectors(feet, start).dot(obstacle.normal));
    }
  }
  feet.copy(start);
  return false;
}
