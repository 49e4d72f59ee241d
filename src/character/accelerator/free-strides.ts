import type { Collider } from '@dimforge/rapier3d-compat';
import { Box3, Vector3 } from 'three';
import type { ControllerState } from '../controller-state.js';
import type { Controller } from '../controller.js';
import { boundCapsule } from '../geometry/capsule-bounds.js';
import type { Surface } from '../geometry/surface.js';
import type { Surfaces } from '../geometry/surfaces.js';
import { isLong } from '../hull.js';
import { flatten, isZero } from '../maths.js';
import { PIECE_PADDING, type Probe } from '../solver/probe.js';
import { hasWantedSize, wantsCrouch } from '../solver/resize.js';
import type { Shortcut } from '../solver/solver.js';
import { easeStepSmoothing } from '../solver/step-smoothing.js';
import { NO_MOVE, STRIDE } from '../solver/walk.js';
import { Clearings, HEIGHT, LAST_WAIT, NORMAL, RADIUS, UP, USES, WAIT, WATCHED } from './clearing.js';
import { ClearingFinder, FEWEST_TICKS } from './find-clearing.js';

/** Another character that is farther off than this, in metres, is not touched. */
const CLEAR = 1e-3;
/** The most sweeps between two searches for a clearing, where they keep failing. */
const LONGEST_WAIT = 15;

const up = new Vector3();
const normal = new Vector3();
/** The velocity without its part along up, and the feet after the move. */
const level = new Vector3();
const end = new Vector3();
const travel = new Vector3();
const apart = new Vector3();
const box = new Box3();
const others: Surface[] = [];

/** Whether a sweep would find nothing to update in a character but its place. */
function isUneventful(controller: Controller): boolean {
  const { state, tuning, ground } = controller;
  const standsStill =
    state.grounded && isZero(ground.velocity) && state.groundSpeed === 0 && state.baseSpin === 0;
  const meetsNothing =
    controller.contacts.length + state.sensors.length === 0 && !state.jam && !state.crushed;
  const isPlain = !tuning.filter && !isLong(tuning) && hasWantedSize(controller);
  return (
    standsStill && meetsNothing && isPlain && !state.sleeping && ground.normal.equals(state.contactNormal)
  );
}

/** Whether a move by `travel` keeps clear of another character, seen from above. */
function passes({ position, radius }: ControllerState, other: Controller): boolean {
  if (isLong(other.state) || !other.up.equals(up)) return false;
  const { x, y, z } = flatten(travel, up);
  flatten(apart.subVectors(other.state.position, position), up);
  const nearest = Math.max(
    Math.min((apart.x * x + apart.y * y + apart.z * z) / (x * x + y * y + z * z), 1),
    0,
  );
  const least = radius + other.state.radius + CLEAR;
  return (
    (apart.x - x * nearest) ** 2 + (apart.y - y * nearest) ** 2 + (apart.z - z * nearest) ** 2 > least * least
  );
}

/** Moves the characters that are in their clearings, and finds new ones for those that have left theirs. */
export class FreeStrides implements Shortcut {
  readonly clearings = new Clearings();
  private readonly finder = new ClearingFinder(this.clearings);
  /** The collider that each clearing is on, by the character's id in its grid. */
  private readonly grounds: (Collider | null)[] = [];
  /** The step smoothing's two offsets after the move. */
  private readonly offsets = new Float64Array(2);

  constructor(private readonly surfaces: Surfaces) {}

  holds(controller: Controller): boolean {
    const { surveyed, grid } = this.surfaces;
    if (!surveyed) return false;
    if (controller.clearedAt === grid.version) return true;
    const hasChanged = grid.mayHaveChanged(
      this.clearings.open(controller).readBox(WATCHED, box),
      controller.clearedAt,
    );
    controller.clearedAt = hasChanged ? 0 : grid.version;
    return !hasChanged;
  }

  move(controller: Controller, dt: number): boolean {
    const { state, velocity, ground } = controller;
    if (state.removed || !this.holds(controller) || wantsCrouch(controller) !== state.crouching) return false;
    const { clearings } = this;
    const { rows, row } = clearings.open(controller);
    clearings.read(UP, up);
    clearings.read(NORMAL, normal);
    if (!this.stride(controller, dt) || !clearings.contains(end) || !this.isAlone(controller)) return false;

    const { position, shortfall } = state;
    const radius = rows[row + RADIUS];
    rows[row + USES]++;
    shortfall.x = end.x - position.x - velocity.x * dt;
    shortfall.y = end.y - position.y - velocity.y * dt;
    shortfall.z = end.z - position.z - velocity.z * dt;
    position.copy(end);
    velocity.copy(level);
    ground.point.x = (up.x - normal.x) * radius + end.x;
    ground.point.y = (up.y - normal.y) * radius + end.y;
    ground.point.z = (up.z - normal.z) * radius + end.z;
    state.loadSpeed = level.x * up.x + level.y * up.y + level.z * up.z;
    state.stepSmoothingOffset = this.offsets[0];
    state.freshStepOffset = this.offsets[1];
    easeStepSmoothing(controller, dt);
    this.surfaces.characters.grid.move(controller.surface.gridId, this.bound(end));
    return true;
  }

  learn(probe: Probe, start: Vector3): void {
    const { controller } = probe;
    const { state, ground, surface } = controller;
    const { clearedAt } = controller;
    controller.clearedAt = 0;
    if (!this.surfaces.surveyed || state.removed || !isUneventful(controller)) return;
    const clearings = this.clearings.open(controller);
    const { rows, row } = clearings;
    const isAsFound =
      clearedAt > 0 &&
      this.grounds[surface.gridId] === ground.collider &&
      rows[row + RADIUS] === state.radius &&
      rows[row + HEIGHT] === state.height &&
      clearings.has(NORMAL, state.contactNormal);
    if (isAsFound && clearings.contains(state.position)) return void (controller.clearedAt = clearedAt);
    if (state.position.equals(start)) return;

    // A search costs as much as a sweep, so they grow rarer for as long as they do not pay.
    if (rows[row + USES] >= FEWEST_TICKS) rows[row + WAIT] = rows[row + LAST_WAIT] = 0;
    rows[row + USES] = 0;
    if (rows[row + WAIT]-- > 0) return;
    const outcome = this.finder.find(
      probe,
      flatten(travel.subVectors(state.position, start), state.contactNormal),
    );
    if (outcome === 'rim') return;
    rows[row + WAIT] = rows[row + LAST_WAIT];
    rows[row + LAST_WAIT] = Math.min(2 * rows[row + LAST_WAIT] + 1, LONGEST_WAIT);
    if (outcome === 'none') return;
    this.grounds[surface.gridId] = ground.collider;
    controller.clearedAt = this.surfaces.grid.version;
  }

  /** Works out what `walk` would if it met nothing and stayed on one face, sum for sum. Returns false if it cannot. */
  private stride({ state, velocity }: Controller, dt: number): boolean {
    const { offsets } = this;
    const { rows, row } = this.clearings;
    const rising = -(velocity.x * up.x + velocity.y * up.y + velocity.z * up.z);
    const vx = (level.x = velocity.x + up.x * rising);
    const vy = (level.y = velocity.y + up.y * rising);
    const vz = (level.z = velocity.z + up.z * rising);
    const strides = Math.ceil((Math.sqrt(vx * vx + vy * vy + vz * vz) * dt) / (rows[row + RADIUS] * STRIDE));
    let x = vx * (dt / strides);
    let y = vy * (dt / strides);
    let z = vz * (dt / strides);
    const length = Math.sqrt(x * x + y * y + z * z);
    if (!(strides <= 2 && length >= NO_MOVE)) return false;

    // The speed is along the surface, so a slope takes its share of the length.
    const upward = normal.x * up.x + normal.y * up.y + normal.z * up.z;
    const slope = -(normal.x * x + normal.y * y + normal.z * z) / upward / length;
    const share = 1 / Math.sqrt(1 + slope * slope);
    x *= share;
    y *= share;
    z *= share;
    const slopeRise = 0 + slope * Math.sqrt(x * x + y * y + z * z);
    const rise = -(normal.x * x + normal.y * y + normal.z * z) / upward;
    offsets[0] = state.stepSmoothingOffset;
    offsets[1] = state.freshStepOffset;
    end.copy(state.position);
    for (let done = 0; done < strides; done++) {
      const startHeight = end.x * up.x + end.y * up.y + end.z * up.z;
      end.x += x + up.x * rise;
      end.y += y + up.y * rise;
      end.z += z + up.z * rise;
      const step = end.x * up.x + end.y * up.y + end.z * up.z - startHeight - slopeRise;
      offsets[0] -= step;
      offsets[1] -= step;
    }
    return true;
  }

  private bound(feet: Vector3): Box3 {
    const { rows, row } = this.clearings;
    return boundCapsule(feet, up, rows[row + RADIUS], rows[row + HEIGHT], box);
  }

  /** Whether the move to `end` passes clear of every character that a sweep would have gathered. */
  private isAlone({ state, surface }: Controller): boolean {
    const { position } = state;
    travel.subVectors(end, position);
    const padding = Math.abs(travel.x) + Math.abs(travel.y) + Math.abs(travel.z) + 3 * PIECE_PADDING;
    const count = this.surfaces.characters.grid.search(this.bound(position).expandByScalar(padding), others);
    for (let index = 0; index < count; index++)
      if (others[index] !== surface && others[index].enabled && !passes(state, others[index].character!))
        return false;
    return true;
  }
}
