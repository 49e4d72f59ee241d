import { Vector3 } from 'three';
import { PieceList } from '../geometry/piece-list.js';
import { flatten } from '../maths.js';
import { escape } from './escape.js';
import { Hit } from './hit.js';
import type { Probe, SurfaceTest } from './probe.js';
import { isHeavy } from './push.js';
import { findOverlap, separate } from './separate.js';
import { slide } from './slide.js';

/** A squeeze counts as a crush from this depth, in metres. */
const CRUSH_DEPTH = 0.02;
/** Beyond this share of the radius, an overlap no longer tells which side a thing came from. */
const SHALLOW = 0.5;
/** A machine that seems faster than this, in m/s, was sent elsewhere, and swept nothing on its way. */
const FASTEST_MACHINE = 150;
const MOST_SHOVES = 6;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** A light body is pushed out of the character, and not the character out of it. */
const isForceful: SurfaceTest = (surface, controller) =>
  !surface.dynamic || isHeavy(surface, controller) || surface.body === controller.state.loaded;
/** Bodies and characters can give way in their turn. */
const isUnyielding: SurfaceTest = ({ dynamic, character }) => !dynamic && !character;
const isMachine: SurfaceTest = (surface, controller) => !surface.fixed && isUnyielding(surface, controller);
const isFixed: SurfaceTest = ({ fixed }) => fixed;
const isCharacter: SurfaceTest = ({ character }) => !!character;

const start = new Vector3();
const push = new Vector3();
const hit = new Hit();
const pieces = new PieceList();

/** Pushes the character ahead of any machine that moved so far in one tick that it may have passed the axis. */
function outrunMachines(probe: Probe, dt: number): void {
  const { controller } = probe;
  const feet = controller.state.position;
  for (let index = 0; index < probe.nearbyCount; index++) {
    const surface = probe.nearby[index];
    if (surface.sensor || !isMachine(surface, controller)) continue;
    surface.velocityAt(feet, push).sub(controller.ground.velocity).multiplyScalar(-dt);
    if (push.length() < SHALLOW * probe.radius || push.length() > FASTEST_MACHINE * dt) continue;
    // Seen from the machine, it is the character that moved.
    start.subVectors(feet, push);
    probe.collect(surface, pieces);
    hit.fraction = 1;
    for (let piece = 0; piece < pieces.count; piece++)
      probe.sweepPiece(pieces.items[piece], start, push, hit);
    if (hit.fraction === 1) continue;
    // It stops a little short, so that the usual passes still see the overlap and who is to blame.
    const goal = feet.dot(hit.normal) - push.dot(hit.normal) * (1 - hit.fraction) - CRUSH_DEPTH;
    probe.restrict(isFixed);
    // A kerb turns part of each shove upward.
    for (let shove = 0; shove < MOST_SHOVES && feet.dot(hit.normal) < goal; shove++) {
      slide(probe, feet, push.copy(hit.normal).multiplyScalar(goal - feet.dot(hit.normal)));
    }
    probe.restrict(null);
  }
}

function separateFrom(probe: Probe, test: SurfaceTest): boolean {
  const { position, crushed } = probe.controller.state;
  probe.restrict(test);
  start.copy(position);
  if (!separate(probe, position)) return false;
  // Deep in a press, the short way out may be through its face.
  if (!crushed || position.distanceTo(start) < SHALLOW * probe.radius) return true;
  position.copy(start);
  return false;
}

/** With no free spot nearby, edges away from the nearest neighbour, so that a packed crowd spreads tick by tick. */
function jostle(probe: Probe): void {
  const { state } = probe.controller;
  probe.restrict(isCharacter);
  const depth = findOverlap(probe, state.position, hit);
  if (depth === 0) return;
  flatten(push.copy(hit.normal), probe.up).setLength(depth / 2);
  // Those in the very same spot would otherwise all leave the same way.
  if (depth > probe.radius) push.applyAxisAngle(probe.up, Math.sin(state.serial * GOLDEN_ANGLE));
  probe.restrict(isUnyielding);
  slide(probe, state.position, push);
}

function bearCrush(probe: Probe): void {
  const { controller } = probe;
  const { state } = controller;
  probe.restrict(isMachine);
  let depth = findOverlap(probe, state.position, hit);
  if (depth === 0) {
    probe.restrict(isUnyielding);
    depth = findOverlap(probe, state.position, hit);
    // Nothing that moves is to blame, and a crush starts shallow: this was built around the character.
    if (!state.crushed && depth > SHALLOW * probe.radius && escape(probe)) return;
  }
  separateFrom(probe, isFixed);
  if (state.crushed || depth < CRUSH_DEPTH) return;
  state.crushed = true;
  controller.world.emit('crushed', controller, { collider: hit.surface.collider, depth });
}

/** Gets the character out of whatever has moved into it. Returns whether anything had, and puts it in `pusher`. */
export function giveWay(probe: Probe, pusher: Hit, dt: number): boolean {
  const { state } = probe.controller;
  if (!state.crushed) outrunMachines(probe, dt);
  if (findOverlap(probe, state.position, pusher) === 0) return (state.crushed = false);
  if (separateFrom(probe, isForceful)) state.crushed = false;
  else if (separateFrom(probe, isUnyielding)) {
    state.crushed = false;
    jostle(probe);
  } else bearCrush(probe);
  probe.restrict(null);
  return true;
}
