import { Vector3 } from 'three';
import { flatten } from '../maths.js';
import type { Hit } from './hit.js';
import type { Planes } from './planes.js';
import type { Probe } from './probe.js';

/** Lets a step of exactly `stepHeight` pass, in metres. */
export const HEIGHT_SLACK = 2e-3;
/** How far past a contact to look for a tread, in metres. The first finds even a thin rail. */
const NEAR_LOOK = 2e-3;
/** Further looks, as shares of the radius, find the tread above a bevel or a rounded nose. */
const FAR_LOOKS = [0.15, 0.4, 0.8];
/** A contact whose normal has less along up than this bears no weight. */
const LEAST_BEARING = 0.01;
/** Steep faces hold the character if together they leave it no way down with a greater sine than this. */
const WEDGED_SINE = 0.1;

const inward = new Vector3();
const origin = new Vector3();
const down = new Vector3();
const normal = new Vector3();

/** The height of walkable ground straight below `origin`, between two heights, or NaN. */
function groundBetween(probe: Probe, highest: number, lowest: number): number {
  const { up } = probe;
  if (highest <= lowest) return NaN;
  origin.addScaledVector(up, highest - origin.dot(up));
  const distance = probe.raycast(origin, down.copy(up).negate(), highest - lowest, normal);
  return distance < Infinity && normal.dot(up) >= probe.leastUp ? highest - distance : NaN;
}

function lookForTread(probe: Probe, hit: Hit, distance: number, highest: number): boolean {
  origin.copy(hit.point).addScaledVector(inward, distance);
  const height = groundBetween(probe, highest, hit.point.dot(probe.up) - NEAR_LOOK - HEIGHT_SLACK);
  if (Number.isNaN(height)) return false;
  hit.tread.copy(normal);
  hit.treadHeight = height;
  return true;
}

function faceInward({ up }: Probe, hit: Hit): void {
  flatten(inward.copy(hit.normal), up).normalize().negate();
}

/** Whether the contact is gentle enough to stand on as it is. If so, fills in its tread. */
export function isWalkable(probe: Probe, hit: Hit): boolean {
  if (hit.normal.dot(probe.up) < probe.leastUp) return false;
  hit.treadHeight = hit.point.dot(probe.up);
  hit.tread.copy(hit.onFace ? hit.normal : probe.up);
  if (hit.onFace) return true;
  // On an edge the contact's normal only says where the capsule is, and nothing of the ground's slope.
  faceInward(probe, hit);
  lookForTread(probe, hit, NEAR_LOOK, hit.treadHeight + 5 * NEAR_LOOK);
  // Over a ridge the path is flatter than the face beyond it.
  if (hit.tread.dot(probe.up) < hit.normal.dot(probe.up)) hit.tread.copy(hit.normal);
  return true;
}

/** Whether a steep contact is the front of a step whose tread is no higher than `highest`. If so, fills that in. */
export function findTread(probe: Probe, hit: Hit, highest: number): boolean {
  const { up, radius } = probe;
  highest += HEIGHT_SLACK;
  if (hit.surface.character || hit.normal.dot(up) < -0.5 || hit.point.dot(up) > highest) return false;
  faceInward(probe, hit);
  // A tread must lie open to the front. Levels bury plenty of level faces inside walls and hills.
  origin
    .copy(hit.point)
    .addScaledVector(inward, -NEAR_LOOK)
    .addScaledVector(up, highest - hit.point.dot(up));
  const open = probe.raycast(origin, inward, radius, normal) - NEAR_LOOK;
  if (NEAR_LOOK < open && lookForTread(probe, hit, NEAR_LOOK, highest)) return true;
  for (const share of FAR_LOOKS) {
    if (share * radius < open && lookForTread(probe, hit, share * radius, highest)) return true;
  }
  return false;
}

/** Whether there is ground within a step below the tread, on the character's side. If not, this is a ledge. */
function hasLowerTread(probe: Probe, hit: Hit, feet: Vector3): boolean {
  const highest = hit.point.dot(probe.up);
  const lowest = hit.treadHeight - probe.controller.tuning.stepHeight - HEIGHT_SLACK;
  origin.copy(feet);
  if (!Number.isNaN(groundBetween(probe, highest, lowest))) return true;
  origin.copy(hit.point).addScaledVector(inward, -FAR_LOOKS[0] * probe.radius);
  return !Number.isNaN(groundBetween(probe, highest, lowest));
}

/**
 * Whether the character can stand on a contact: it is walkable, or it is the edge of a stair with its tread no
 * higher than `highest`. A character that is `heading` onto an edge needs nothing under it.
 */
export function isGround(probe: Probe, hit: Hit, feet: Vector3, highest: number, heading?: Vector3): boolean {
  if (isWalkable(probe, hit)) return true;
  if (hit.normal.dot(probe.up) < LEAST_BEARING || !findTread(probe, hit, highest)) return false;
  return (!!heading && heading.dot(inward) > 0) || hasLowerTread(probe, hit, feet);
}

/** Whether steep faces hold the character between them. That is ground too, or it could never jump out. */
export function isWedged({ up }: Probe, faces: Planes, hit: Hit, feet: Vector3): boolean {
  if (faces.count < 2) return false;
  faces.project(down.copy(up).negate());
  if (down.length() > WEDGED_SINE) return false;
  // The last face may touch as high as the head, and steps are measured from the ground's point.
  hit.treadHeight = hit.point.copy(feet).dot(up);
  hit.tread.copy(hit.normal.copy(up));
  return true;
}
