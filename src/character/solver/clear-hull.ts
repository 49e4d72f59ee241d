import { MathUtils, Quaternion, Vector3 } from 'three';
import { findHull } from '../hull.js';
import { clip, flatten } from '../maths.js';
import { Hit } from './hit.js';
import type { Probe } from './probe.js';
import { isLoose } from './push.js';

// The upright capsule does the walking. Before it moves, this bends its move and its turn so that the hull of a long
// body stays out of things too.

const MOST_SLICES = 12;
const MOST_LEVELS = 4;
const MOST_PUSHES = 8;
/** The ground under each end is followed in this many paces, so that the hull climbs stairs and not walls. */
const PACES = 3;
/** In metres. A shallower overlap is a touch. */
const TOUCHING = 1e-3;
/** In radii a second: how fast a hull that starts inside something gets out. */
const ESCAPE_SPEED = 8;

const [nose, tail] = [new Vector3(), new Vector3()];
const middle = new Vector3();
const tip = new Vector3();
const feet = new Vector3();
const tried = new Vector3();
const slice = new Vector3();
const point = new Vector3();
const down = new Vector3();
const normal = new Vector3();
const rotation = new Quaternion();
const turned = new Quaternion();
const size = { radius: 0, height: 0, front: 0, back: 0 };
const hit = new Hit();
/** How far the ground raises the nose and the tail. */
const rises = [0, 0];

function findRise(probe: Probe, end: Vector3): number {
  const { position, rotation: facing } = probe.controller.state;
  const { up, steepest } = probe;
  const climb = Math.max(probe.controller.tuning.stepHeight, (steepest * Math.abs(end.z)) / PACES);
  let rise = 0;
  for (let pace = 1; pace <= PACES; pace++) {
    point
      .set(0, rise + climb, (end.z * pace) / PACES)
      .applyQuaternion(facing)
      .add(position);
    const drop = probe.raycast(point, down.copy(up).negate(), 2 * climb, normal);
    if (drop === Infinity || normal.dot(up) < probe.leastUp) break;
    rise += climb - drop;
  }
  return rise;
}

/** Leaves in `hit` any contact of the segment from `middle` to `end` that is deeper than `deepest`, and returns the depth. */
function measure(probe: Probe, end: Vector3, deepest: number): number {
  const { controller, up, pieces } = probe;
  const { radius } = size;
  probe.coverSegment(middle, end, radius);
  for (let index = 0; index < pieces.count; index++) {
    const piece = pieces.items[index];
    piece.measure(middle, end);
    // The capsule's sweeps must not take this for their own last measure.
    piece.offset = Infinity;
    const depth = radius - piece.distance;
    if (depth <= deepest || Math.abs(piece.normal.dot(up)) >= probe.leastUp) continue;
    if (isLoose(piece.surface, controller)) continue;
    deepest = depth;
    hit.take(piece);
    // An axis that is right through a wall must come back on the side where the character is.
    if (piece.distance < TOUCHING && hit.normal.dot(point.subVectors(middle, hit.point)) < 0)
      hit.normal.negate();
  }
  return deepest;
}

/**
 * How deep the body is in the worst of what is neither ground nor clutter. The hull is tried at each height from over
 * a step to the top, so that legs keep out of a fence and the head out of a beam.
 */
function findOverlap(probe: Probe, at: Vector3, facing: Quaternion): number {
  const { controller, up, height } = probe;
  const { radius } = size;
  const highest = height - radius;
  const lowest = Math.min(controller.tuning.stepHeight + radius, highest);
  const gaps = Math.min(Math.ceil((highest - lowest) / (2 * radius)), MOST_LEVELS - 1);
  let deepest = 0;
  for (let level = 0; level <= gaps; level++) {
    const y = gaps === 0 ? highest : MathUtils.lerp(lowest, highest, level / gaps);
    middle.copy(at).addScaledVector(up, y);
    deepest = measure(probe, tip.set(0, rises[0], nose.z).applyQuaternion(facing).add(middle), deepest);
    deepest = measure(probe, tip.set(0, rises[1], tail.z).applyQuaternion(facing).add(middle), deepest);
  }
  return deepest;
}

/** Moves `at` on the level, by at most `most`, until the hull is clear. Returns the overlap that is left. */
function pushOut(probe: Probe, at: Vector3, facing: Quaternion, most: number): number {
  const { up } = probe;
  let depth = findOverlap(probe, at, facing);
  for (let push = 0; push < MOST_PUSHES && depth > TOUCHING && most > 0; push++) {
    probe.touch(hit);
    const level = flatten(normal.copy(hit.normal), up).length();
    const distance = Math.min(depth / level, most);
    // The capsule must be free to go there.
    probe.sweep(at, normal.setLength(distance), hit);
    if (hit.fraction < 1 && hit.normal.dot(up) >= probe.leastUp) at.addScaledVector(normal, 1 - hit.fraction);
    most -= distance;
    depth = findOverlap(probe, at, facing);
  }
  return depth;
}

/** Changes `travel`, and takes back as much of this tick's turn as there is no room for. */
export function clearHull(probe: Probe, travel: Vector3, dt: number): void {
  const { state, velocity } = probe.controller;
  const { up, height } = probe;
  // A low body is taken as slimmer, so that there is room for a step beneath it.
  const radius = Math.min(
    probe.radius,
    Math.max(height - probe.controller.tuning.stepHeight, height / 2) / 2,
  );
  findHull(Object.assign(size, { radius, height, front: state.front, back: state.back }), nose, tail);
  const reach = Math.max(nose.z, -tail.z);
  rises[0] = state.grounded ? findRise(probe, nose) : 0;
  rises[1] = state.grounded ? findRise(probe, tail) : 0;
  // In slices of under half a radius, so that the axis crosses no thin wall.
  const way =
    flatten(slice.copy(travel), up).length() + reach * state.previousRotation.angleTo(state.rotation);
  const slices = Math.min(Math.floor((2 * way) / radius) + 1, MOST_SLICES);
  const most = (2 * way + ESCAPE_SPEED * radius * dt) / slices;
  slice.divideScalar(slices);
  feet.copy(state.position);
  rotation.copy(state.previousRotation);
  for (let index = 1; index <= slices; index++) {
    const before = Math.max(findOverlap(probe, feet, rotation), TOUCHING);
    turned.slerpQuaternions(state.previousRotation, state.rotation, index / slices);
    if (pushOut(probe, tried.addVectors(feet, slice), turned, most) <= before) rotation.copy(turned);
    else if (pushOut(probe, tried.addVectors(feet, slice), rotation, most) > before) continue;
    feet.copy(tried);
  }
  state.rotation.copy(rotation);
  travel.copy(flatten(feet.sub(state.position), up).addScaledVector(up, travel.dot(up)));
  for (let index = 0; index < probe.touchCount; index++)
    clip(velocity, flatten(normal.copy(probe.touches[index].normal), up).normalize());
}
