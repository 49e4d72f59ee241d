import { Box3, Vector3 } from 'three';
import type { Controller } from '../controller.js';
import { boundCapsule } from '../geometry/capsule-bounds.js';
import { Fingerprint } from '../geometry/fingerprint.js';
import type { Surface } from '../geometry/surface.js';
import type { Surfaces } from '../geometry/surfaces.js';
import { getFree, SEARCH_HEIGHTS } from './escape.js';
import { Hit } from './hit.js';
import type { Probe } from './probe.js';
import { resize } from './resize.js';
import { holdOn } from './ride.js';
import { snapDown } from './snap.js';

/** A character placed this near above the ground, in metres, stands on it at once. */
const PLACEMENT_DROP = 0.05;
/** A world of this many colliders is quick to read whole. */
const FEW_COLLIDERS = 100;

const box = new Box3();
const below = new Vector3();
const footing = new Hit();
const found: Surface[] = [];
const fingerprint = new Fingerprint();

function boundsOf({ state, up }: Controller): Box3 {
  return boundCapsule(state.position, up, state.radius, state.height, box).expandByScalar(PLACEMENT_DROP);
}

/** Rapier's tree lacks what was added or moved far since its step. With nothing at all below, suspect that. */
function canTrustTree(surfaces: Surfaces, controller: Controller): boolean {
  if (surfaces.treeIsBehind || controller.world.physics.colliders.len() <= FEW_COLLIDERS) return false;
  const { state, up } = controller;
  below.copy(state.position).addScaledVector(up, -SEARCH_HEIGHTS * state.height);
  return surfaces.near(boundsOf(controller).expandByPoint(below), found) > 0;
}

/** Tells which colliders are around the character, whatever their poses. */
function fingerprintCompany(surfaces: Surfaces, controller: Controller): number {
  const count = surfaces.near(boundsOf(controller), found);
  fingerprint.clear();
  for (let at = 0; at < count; at++) fingerprint.add(found[at].collider.handle);
  found.length = 0;
  return fingerprint.value;
}

/** Frees a character that was just placed from any geometry, and finds its ground. */
export function place(probe: Probe, controller: Controller, afterStep: boolean): void {
  const { surfaces } = probe;
  const { state, velocity, up } = controller;
  state.placed = false;
  controller.clearedAt = 0;
  surfaces.propagate();
  if (!afterStep && !surfaces.surveyed && !canTrustTree(surfaces, controller)) surfaces.survey();
  probe.begin(controller, true);
  resize(probe);
  getFree(probe);
  const feet = state.position;
  if (velocity.dot(up) <= 0 && snapDown(probe, feet, feet.dot(up), PLACEMENT_DROP, 0, footing)) {
    holdOn(controller, footing);
  }
  state.placedAmong = afterStep || surfaces.surveyed ? null : fingerprintCompany(surfaces, controller);
}

/** Once Rapier has stepped, has a character placed again if the old tree hid something from it. */
export function confirmPlace(surfaces: Surfaces, controller: Controller): void {
  const { state } = controller;
  if (state.placedAmong !== fingerprintCompany(surfaces, controller)) state.placed = true;
  state.placedAmong = null;
}
