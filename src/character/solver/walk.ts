import { Vector3 } from 'three';
import { findTread, HEIGHT_SLACK, isWalkable } from './footing.js';
import { absorbStep } from './step-smoothing.js';
import { Hit } from './hit.js';
import { Planes } from './planes.js';
import type { Probe } from './probe.js';
import { isLoose } from './push.js';
import { snapDown, staysOnFace } from './snap.js';

/** The longest stride between two looks at the ground, as a share of the radius. It cannot skip a stair. */
export const STRIDE = 0.5;
const MOST_STRIDES = 200;
/** A stride bends at each thing that it hits, this many times at most. */
const MOST_LEGS = 8;
/** Shorter than this, in metres, is no move. */
export const NO_MOVE = 1e-9;

const stride = new Vector3();
const wanted = new Vector3();
const leg = new Vector3();
const raised = new Vector3();
const lift = new Vector3();
/** The normal of the plane that the legs follow. */
const floor = new Vector3();
const barrier = new Vector3();
const hit = new Hit();
const overhead = new Hit();
const barriers = new Planes();
const walls = Array.from({ length: MOST_LEGS }, () => new Vector3());
let wallCount = 0;

/** How far a level move rises if it follows the plane with this normal. */
function riseAlong(normal: Vector3, level: Vector3, up: Vector3): number {
  return -normal.dot(level) / normal.dot(up);
}

/** The most that walkable ground can fall away over a level distance, from a climb into a descent. */
export function slopeDrop({ steepest }: Probe, distance: number): number {
  return 2 * distance * steepest;
}

/** Each wall bars the level moves that would enter it once they are tilted onto the floor. */
function raiseBarriers(up: Vector3): void {
  barriers.clear();
  for (let index = 0; index < wallCount; index++) {
    barrier.copy(walls[index]).addScaledVector(floor, -walls[index].dot(up) / floor.dot(up));
    barriers.add(barrier.normalize());
  }
}

/** Where the contact is too steep to follow, as on the nose of a stair, the tread stands in for it. */
function setFloor({ up, leastUp }: Probe, { normal, tread }: Hit): void {
  floor.copy(normal.dot(up) >= leastUp ? normal : tread);
}

function isKnownWall(normal: Vector3): boolean {
  for (let index = 0; index < wallCount; index++) if (walls[index].dot(normal) > 1 - 1e-6) return true;
  return false;
}

/** Goes up, across by `level` and down onto the step in `hit`. Returns the share of `level` that it covered. */
function stepUp(probe: Probe, feet: Vector3, level: Vector3, footing: Hit): number {
  const { up } = probe;
  const support = footing.point.dot(up);
  const { stepHeight } = probe.controller.tuning;
  if (isLoose(hit.surface, probe.controller) || !findTread(probe, hit, support + stepHeight)) return 0;
  const clearance = Math.max(riseAlong(hit.tread, level, up), 0) + HEIGHT_SLACK;
  const rise = Math.max(hit.treadHeight - feet.dot(up), 0) + clearance;
  probe.sweep(raised.copy(feet), lift.copy(up).multiplyScalar(rise), overhead);
  const blocked = probe.sweep(raised, level, overhead);
  const share = overhead.fraction;
  if (share * level.length() > NO_MOVE && snapDown(probe, raised, support, rise, 0, footing, level)) {
    feet.copy(raised);
    return share;
  }
  // A wall beside the step is the real obstacle: sliding along it may still lead up.
  if (blocked && share < 1e-3 && !isKnownWall(overhead.normal) && overhead.normal.dot(up) < probe.leastUp) {
    const isTouching = overhead.surface !== hit.surface || overhead.normal.dot(hit.normal) < 0.9;
    if (isTouching) hit.take(overhead);
  }
  return 0;
}

/** Follows the ground by `stride`, along walls and up steps. Returns the rise that the ground's slope explains. */
function advance(probe: Probe, feet: Vector3, footing: Hit): number {
  const { up } = probe;
  let slopeRise = 0;
  wanted.copy(stride);
  setFloor(probe, footing);
  for (let count = 0; count < MOST_LEGS; count++) {
    raiseBarriers(up);
    barriers.project(leg.copy(wanted));
    const length = leg.length();
    if (length < NO_MOVE) break;
    // The speed is along the surface, so a slope takes its share of the length.
    const slope = riseAlong(footing.tread, leg, up) / length;
    leg.divideScalar(Math.sqrt(1 + slope * slope));
    const levelLength = leg.length();
    const blocked = probe.sweep(feet, lift.copy(leg).addScaledVector(up, riseAlong(floor, leg, up)), hit);
    slopeRise += slope * levelLength * hit.fraction;
    if (!blocked) break;
    wanted.multiplyScalar(1 - hit.fraction);
    if (isWalkable(probe, hit)) {
      footing.copy(hit);
      floor.copy(hit.normal);
      continue;
    }
    const stepped = stepUp(probe, feet, leg.multiplyScalar(1 - hit.fraction), footing);
    if (stepped > 0) {
      wanted.multiplyScalar(1 - stepped);
      setFloor(probe, footing);
    } else {
      walls[wallCount++].copy(hit.normal);
      probe.touch(hit);
    }
  }
  return slopeRise;
}

/**
 * Walks a grounded character at its velocity for `duration` seconds, keeping `footing` up to date.
 * Returns the seconds that were left when the ground ran out, or −1 if it is still grounded.
 */
export function walk(probe: Probe, duration: number, footing: Hit): number {
  const { up, controller } = probe;
  const { state, velocity, tuning } = controller;
  const feet = state.position;
  const distance = velocity.length() * duration;
  const strides = Math.min(Math.max(Math.ceil(distance / (probe.radius * STRIDE)), 1), MOST_STRIDES);
  const drop = slopeDrop(probe, distance / strides);
  for (let done = 1; done <= strides; done++) {
    const startHeight = feet.dot(up);
    stride.copy(velocity).multiplyScalar(duration / strides);
    wallCount = 0;
    const slopeRise = advance(probe, feet, footing);
    if (wallCount > 0) {
      raiseBarriers(up);
      barriers.project(velocity);
      barriers.project(state.shove);
    }
    const isDown = distance > 0 && staysOnFace(probe, feet, footing);
    if (!isDown && !snapDown(probe, feet, footing.point.dot(up), drop, tuning.stepHeight, footing, stride)) {
      return (duration * (strides - done)) / strides;
    }
    absorbStep(controller, feet.dot(up) - startHeight - slopeRise);
  }
  return -1;
}
