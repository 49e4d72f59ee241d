// A character falls asleep when a tick at rest has changed nothing. The next would do the same for as long as its
// surroundings stay as they are, so skipping it cannot be seen.
import type { Collider } from '@dimforge/rapier3d-compat';
import { Box3, Vector3 } from 'three';
import type { Controller } from '../controller.js';
import { boundCapsule } from '../geometry/capsule-bounds.js';
import { Fingerprint } from '../geometry/fingerprint.js';
import type { Surface } from '../geometry/surface.js';
import type { Surfaces } from '../geometry/surfaces.js';
import { isZero } from '../maths.js';
import type { Probe } from './probe.js';
import { hasWantedSize, wantsCrouch } from './resize.js';

/** Another character matters to one at rest only by touching it. This is how near counts, in metres. */
const TOUCH_REACH = 0.02;

/** What a sleeping character last saw around it. */
export class Watch {
  /** All that its last tick looked at. */
  readonly box = new Box3();
  /** Fingerprints of the scenery in that box, and of the characters that touch it. */
  scenery = 0;
  characters = 0;
  /** Caches: the versions of the two grids at which the fingerprints last held, or −1. */
  sceneryVersion = -1;
  charactersVersion = -1;
}

const before = {
  point: new Vector3(),
  normal: new Vector3(),
  contactNormal: new Vector3(),
  collider: null as Collider | null,
};
const reach = new Box3();
const found: Surface[] = [];
const fingerprint = new Fingerprint();

/** NaN, which equals nothing, if something there could change without showing it. */
function fingerprintScenery(probe: Probe, watch: Watch): number {
  const { surfaces } = probe;
  let showsInGrid = surfaces.surveyed && !probe.controller.tuning.filter;
  const count = surfaces.near(watch.box, found);
  fingerprint.clear();
  for (let at = 0; at < count; at++) {
    const surface = found[at];
    if (!probe.meets(surface)) continue;
    if (surface.shape.unbounded) return NaN;
    if (surface.dynamic && !surface.sensor) {
      if (!surface.body!.isSleeping()) return NaN;
      showsInGrid = false;
    }
    fingerprint.add(surface.fingerprint);
  }
  watch.sceneryVersion = showsInGrid ? surfaces.grid.version : -1;
  return fingerprint.value;
}

function reachOf({ state, up }: Controller): Box3 {
  return boundCapsule(state.position, up, state.radius, state.height, reach).expandByScalar(TOUCH_REACH);
}

function fingerprintCharacters(probe: Probe, watch: Watch): number {
  const { controller, surfaces } = probe;
  const { found, count } = probe.neighbours.search(probe, reachOf(controller));
  fingerprint.clear();
  for (let at = 0; at < count; at++) {
    const { state, up } = found[at].character!;
    fingerprint.addVector(state.position).addVector(up).add(state.radius).add(state.height);
  }
  watch.charactersVersion = controller.tuning.filter ? -1 : surfaces.characters.grid.version;
  return fingerprint.value;
}

/** Whether the grid alone shows that nothing has happened to the scenery around a sleeper. */
export function isSceneryQuiet({ surveyed, grid }: Surfaces, watch: Watch): boolean {
  if (!surveyed || watch.sceneryVersion < 0 || grid.mayHaveChanged(watch.box, watch.sceneryVersion))
    return false;
  watch.sceneryVersion = grid.version;
  return true;
}

function areCharactersQuiet(
  { characters: { grid } }: Surfaces,
  controller: Controller,
  { charactersVersion }: Watch,
): boolean {
  if (charactersVersion === grid.version) return true;
  return charactersVersion >= 0 && !grid.mayHaveChanged(reachOf(controller), charactersVersion);
}

/** Whether it stands, and is going nowhere. */
export function isAtRest({ state, velocity }: Controller): boolean {
  return state.grounded && isZero(velocity);
}

/** Whether a sleeping character can skip this tick too. */
export function sleepsOn(probe: Probe, controller: Controller): boolean {
  const { surfaces } = probe;
  const { state } = controller;
  const watch = state.watch!;
  if (!isAtRest(controller) || wantsCrouch(controller) !== state.crouching) return false;
  const sceneryIsQuiet = isSceneryQuiet(surfaces, watch);
  const charactersAreQuiet = areCharactersQuiet(surfaces, controller, watch);
  if (sceneryIsQuiet && charactersAreQuiet) return true;
  probe.begin(controller);
  return (
    (sceneryIsQuiet || fingerprintScenery(probe, watch) === watch.scenery) &&
    (charactersAreQuiet || fingerprintCharacters(probe, watch) === watch.characters)
  );
}

/** Call before solving a character that is at rest. */
export function noteFooting({ state, ground }: Controller): void {
  before.point.copy(ground.point);
  before.normal.copy(ground.normal);
  before.contactNormal.copy(state.contactNormal);
  before.collider = ground.collider;
}

function isUnchanged(controller: Controller): boolean {
  const { state, ground, contacts } = controller;
  const isStill =
    isAtRest(controller) &&
    isZero(ground.velocity) &&
    state.position.equals(state.previousPosition) &&
    state.rotation.equals(state.previousRotation) &&
    state.stepSmoothingOffset === 0 &&
    state.previousStepSmoothingOffset === 0 &&
    state.freshStepOffset === 0;
  const standsAsBefore =
    ground.collider === before.collider &&
    ground.point.equals(before.point) &&
    ground.normal.equals(before.normal) &&
    state.contactNormal.equals(before.contactNormal);
  const bodyHasStopped = state.padding === 0 && state.bodyPosition.equals(state.position);
  return isStill && standsAsBefore && bodyHasStopped && contacts.length === 0 && hasWantedSize(controller);
}

/** Call after solving a character that was at rest, and that nothing pushed. */
export function sleepIfUnchanged(probe: Probe, floor: Surface): void {
  const { controller } = probe;
  const { state, tuning } = controller;
  if (floor.dynamic || floor.character || state.collisionGroups !== tuning.collisionGroups) return;
  if (!isUnchanged(controller)) return;
  const watch = (state.watch ??= new Watch());
  watch.box.copy(probe.surfaceBox);
  watch.scenery = fingerprintScenery(probe, watch);
  watch.characters = fingerprintCharacters(probe, watch);
  state.sleeping = !Number.isNaN(watch.scenery);
}
