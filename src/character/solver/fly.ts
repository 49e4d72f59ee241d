import { Vector3 } from 'three';
import { clip, flatten } from '../maths.js';
import { isGround, isWedged } from './footing.js';
import { Hit } from './hit.js';
import { Planes } from './planes.js';
import type { Probe } from './probe.js';

const MOST_LEGS = 6;
/** In the air, an edge is ground only if its tread is about as high as the contact, in metres. */
const EDGE_REACH = 0.01;

const wanted = new Vector3();
const leg = new Vector3();
const upright = new Vector3();
const surfaceVelocity = new Vector3();
const hit = new Hit();
/** Everything that was hit, which bends the path. */
const faces = new Planes();
/** The same without walkable ground, which is skimmed with no loss of speed. */
const obstacles = new Planes();

function isDescendingOnto({ up, controller }: Probe, { surface, point }: Hit): boolean {
  return controller.velocity.dot(up) <= surface.velocityAt(point, surfaceVelocity).dot(up) + 1e-9;
}

/** Whether a character in the air comes to stand on this contact. If so, fills in its tread. */
export function landsOn(probe: Probe, contact: Hit, feet: Vector3): boolean {
  if (contact.normal.dot(probe.up) <= 0 || !isDescendingOnto(probe, contact)) return false;
  return isGround(probe, contact, feet, contact.point.dot(probe.up) + EDGE_REACH);
}

/** Steep ground must not turn forward speed into height, or it could be climbed. So it takes that speed as a wall would. */
function addObstacle({ up, controller }: Probe, normal: Vector3): void {
  obstacles.add(normal);
  if (normal.dot(up) <= 0) return;
  flatten(upright.copy(normal), up).normalize();
  clip(wanted, upright);
  clip(controller.velocity, upright);
}

/**
 * Moves a character through the air by `travel`, sliding along what it hits.
 * Returns the share of `travel` that was left when it landed on `footing`, or −1 if it is still in the air.
 */
export function fly(probe: Probe, travel: Vector3, footing: Hit): number {
  const { up, controller } = probe;
  const { velocity } = controller;
  const feet = controller.state.position;
  let left = 1;
  let landed = false;
  faces.clear();
  obstacles.clear();
  leg.copy(wanted.copy(travel));
  for (let count = 0; count < MOST_LEGS && leg.lengthSq() > 1e-18 && probe.sweep(feet, leg, hit); count++) {
    left *= 1 - hit.fraction;
    wanted.multiplyScalar(1 - hit.fraction);
    faces.add(hit.normal);
    landed = landsOn(probe, hit, feet) || (travel.dot(up) < 0 && isWedged(probe, faces, hit, feet));
    if (landed) break;
    if (hit.normal.dot(up) < probe.leastUp) {
      probe.touch(hit);
      addObstacle(probe, hit.normal);
      // A fixed wall ends the part of a deck's motion that goes into it, or steering would bring that back.
      if (hit.surface.fixed) clip(controller.state.baseVelocity, hit.normal);
    }
    faces.project(leg.copy(wanted));
  }
  if (obstacles.count > 0) {
    const rise = velocity.dot(up);
    obstacles.project(velocity);
    const limit = landed ? rise : Math.max(rise, 0);
    if (velocity.dot(up) > limit) flatten(velocity, up).addScaledVector(up, limit);
  }
  if (!landed) return -1;
  footing.copy(hit);
  return left;
}
