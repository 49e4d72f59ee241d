import { Vector3 } from 'three';
import { flatten } from '../maths.js';
import { HEIGHT_SLACK, isGround, isWedged } from './footing.js';
import type { Piece } from '../geometry/piece.js';
import { Hit } from './hit.js';
import { Planes } from './planes.js';
import type { Probe } from './probe.js';

/** How far sideways a steep face may turn the drop, in metres. Any further and the character slides in the air. */
const MOST_SIDESLIP = 0.04;
const MOST_SLIDES = 4;

/** A capsule rests on a face if its gap is between these, in metres. */
export const DEEPEST_REST = 2e-6;
export const HIGHEST_REST = 1e-7;
/** Anything else that is nearer than this, in metres, may be ground too. */
const TOUCHING = 1e-5;

const trial = new Vector3();
const drop = new Vector3();
const hit = new Hit();
const faces = new Planes();

/**
 * Whether the capsule rests on a face that lies as `footing` did, and on nothing else. It then needs no lowering.
 * If so, this moves `footing` along.
 */
export function staysOnFace(probe: Probe, feet: Vector3, footing: Hit): boolean {
  const { up, radius, pieces } = probe;
  let face: Piece | undefined;
  for (let index = 0; index < pieces.count; index++) {
    const piece = pieces.items[index];
    if (piece.normal.dot(feet) - piece.offset > TOUCHING) continue;
    probe.measure(piece, feet);
    if (!piece.convex || piece.tolerance > TOUCHING) return false;
    if (piece.gap > TOUCHING) continue;
    if (piece.addContents) pieces.open(index--);
    // An upright wall bears nothing.
    else if (Math.abs(piece.normal.dot(up)) < 1e-7) continue;
    else if (face) return false;
    else face = piece;
  }
  const { normal } = footing;
  if (!face?.isFlatHere || face.normal.distanceToSquared(normal) > 1e-24) return false;
  const { gap } = face;
  if (gap < -DEEPEST_REST || gap > HIGHEST_REST || normal.dot(up) < probe.leastUp) return false;
  footing.surface = face.surface;
  footing.point.subVectors(up, normal).multiplyScalar(radius).add(feet);
  footing.tread.copy(normal);
  return true;
}

/**
 * Lowers `feet` onto ground that is within `slopeDrop` of them, or within a step of the height `support`,
 * and writes it to `footing`. If there is none, it changes neither.
 */
export function snapDown(
  probe: Probe,
  feet: Vector3,
  support: number,
  slopeDrop: number,
  stepHeight: number,
  footing: Hit,
  heading?: Vector3,
): boolean {
  const { up } = probe;
  const highest = support + probe.controller.tuning.stepHeight;
  trial.copy(feet);
  drop.copy(up).multiplyScalar(-(stepHeight + slopeDrop + HEIGHT_SLACK));
  faces.clear();
  for (let slide = 0; slide < MOST_SLIDES && probe.sweep(trial, drop, hit); slide++) {
    faces.add(hit.normal);
    if (isGround(probe, hit, trial, highest, heading) || isWedged(probe, faces, hit, trial)) {
      const fallen = -drop.subVectors(trial, feet).dot(up);
      if (slide > 0 && flatten(drop, up).length() > MOST_SIDESLIP) return false;
      const isStepDown = hit.treadHeight >= support - stepHeight - HEIGHT_SLACK;
      if (fallen > slopeDrop + HEIGHT_SLACK && !isStepDown) return false;
      feet.copy(trial);
      footing.copy(hit);
      return true;
    }
    faces.project(drop.multiplyScalar(1 - hit.fraction));
  }
  return false;
}
