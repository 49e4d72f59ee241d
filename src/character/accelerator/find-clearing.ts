import { Box3, Vector3 } from 'three';
import { boundCapsule } from '../geometry/capsule-bounds.js';
import { PieceList } from '../geometry/piece-list.js';
import type { Piece } from '../geometry/piece.js';
import type { Surface } from '../geometry/surface.js';
import { flatten } from '../maths.js';
import type { Probe } from '../solver/probe.js';
import { DEEPEST_REST, HIGHEST_REST } from '../solver/snap.js';
import {
  END,
  HEIGHT,
  NORMAL,
  PLANES,
  PLANES_END,
  RADIUS,
  REGION,
  UP,
  WATCHED,
  type Clearings,
} from './clearing.js';
import { fenceFace, measureReach, type Fence } from './faces.js';

/** How far ahead a clearing reaches, in ticks, and the fewest for which one is worth finding. */
const MOST_TICKS = 30;
export const FEWEST_TICKS = 3;
/** The gap that is kept from everything but the ground, in metres. */
const MARGIN = 1e-4;
/** Beyond this many metres from the origin, rounding would use up the margins. */
const FARTHEST = 1e5;
/** A sweep looks less far than this past its own move for sensors and things that move, in metres. */
const LOOKOUT = 0.5;

const region = new Box3();
/** All that the capsule fills as its feet go through the region. */
const filled = new Box3();
const watched = new Box3();
/** The feet now, and a little further on, where most planes are measured. */
const here = new Box3();
const ahead = new Vector3();
/** Where the feet are as a plane is measured, and where the capsule then meets the face. */
const anchor = new Vector3();
const contact = new Vector3();
const toContact = new Vector3();
const direction = new Vector3();
const pieces = new PieceList(true);
const found: Surface[] = [];

/** The piece whose face the character was last found to stand on. */
function findFace({ pieces: { items, count }, controller: { state, ground } }: Probe): Piece | undefined {
  for (let index = 0; index < count; index++) {
    const { offset, onFace, normal, surface } = items[index];
    const isGround = onFace && offset < Infinity && surface.collider === ground.collider;
    if (isGround && normal.distanceToSquared(state.contactNormal) < 1e-26) return items[index];
  }
  return undefined;
}

/** Fills in the clearing that is in hand. */
export class ClearingFinder implements Fence {
  margin = 0.5;
  /** How many more moves of the last `travel` stay within the face. */
  private ticks = 0.5;

  constructor(private readonly clearings: Clearings) {}

  /** Looks ahead of a character that has just been swept by `travel`. `rim` means that its face is about to end. */
  find(probe: Probe, travel: Vector3): 'found' | 'rim' | 'none' {
    const { clearings } = this;
    const { rows, row } = clearings;
    const { up, radius } = probe;
    const { position, contactNormal: normal } = probe.controller.state;
    if (normal.dot(up) < Math.max(probe.leastUp, 0.5) || !(position.lengthSq() < FARTHEST * FARTHEST))
      return 'none';
    rows[row + END] = row + PLANES;
    toContact.subVectors(up, normal).multiplyScalar(radius);
    const face = findFace(probe);
    if (!face) return 'rim';
    if (!fenceFace(face, this)) return 'none';
    this.countTicks(position, travel);
    if (this.ticks < FEWEST_TICKS) return 'rim';

    this.chooseRegion(probe, travel);
    if (!this.fenceOffScenery(probe, face) || !clearings.contains(position)) return 'none';
    rows[row + RADIUS] = radius;
    rows[row + HEIGHT] = probe.height;
    clearings.write(UP, up);
    clearings.write(NORMAL, normal);
    clearings.writeBox(WATCHED, watched);
    return 'found';
  }

  addPlane(normal: Vector3, point: Vector3): void {
    const { rows, row } = this.clearings;
    // With no room for it, the last plane shuts out everything.
    if (rows[row + END] === row + PLANES_END) return void (rows[row + PLANES_END - 1] = Infinity);
    const at = rows[row + END] | 0;
    this.clearings.write(at - row, normal);
    rows[at + 3] = normal.dot(point) - normal.dot(toContact) + this.margin;
    rows[row + END] = at + 4;
  }

  private countTicks(feet: Vector3, travel: Vector3): void {
    const { rows, row } = this.clearings;
    this.ticks = MOST_TICKS;
    for (let at = row + PLANES; at < rows[row + END]; at += 4) {
      const rate = -this.clearings.read(at - row, direction).dot(travel);
      if (rate > 1e-9) this.ticks = Math.min(this.ticks, (direction.dot(feet) - rows[at + 3]) / rate);
    }
  }

  /** The box along the way ahead, with room to veer. */
  private chooseRegion(probe: Probe, travel: Vector3): void {
    const { up, radius, height, controller } = probe;
    const { position } = controller.state;
    ahead.copy(position).addScaledVector(travel, Math.min(this.ticks / 2, 4));
    here.set(position, position);
    direction.copy(travel).multiplyScalar(this.ticks + 1);
    const spread = direction.length() / 5;
    direction.add(position);
    region.min.copy(position).min(direction).subScalar(spread);
    region.max.copy(position).max(direction).addScalar(spread);
    this.clearings.writeBox(REGION, region);

    boundCapsule(direction.set(0, 0, 0), up, radius, height, filled);
    filled.min.add(region.min).subScalar(MARGIN);
    filled.max.add(region.max).addScalar(MARGIN);
    // A sweep covers a step and a slope's drop below the capsule, and a move of up to its radius.
    watched
      .copy(filled)
      .expandByScalar(controller.tuning.stepHeight + (2 * probe.steepest + 1) * radius + LOOKOUT);
  }

  /** Returns false if something near may move, is a sensor, or cannot be kept off by a plane. */
  private fenceOffScenery(probe: Probe, face: Piece): boolean {
    const { position, contactNormal: normal } = probe.controller.state;
    const level = face.point.dot(normal);
    this.margin = -DEEPEST_REST / 2;
    this.addPlane(normal, face.point);
    this.margin = -HIGHEST_REST / 2;
    this.addPlane(direction.copy(normal).negate(), face.point);
    pieces.clear();
    for (let index = probe.surfaces.grid.search(watched, found) - 1; index >= 0; index--) {
      const surface = found[index];
      if (!surface.fixed || surface.sensor) return false;
      if (surface.enabled && surface.bounds.intersectsBox(filled)) pieces.collect(surface, filled);
    }
    let faces = 0;
    for (let index = 0; index < pieces.count; index++) {
      const piece = pieces.items[index];
      measureReach(piece, normal);
      const rises = piece.distance > level + MARGIN / 20;
      this.measure(probe, piece, rises, ahead);
      if (!rises && piece.distance < 2 * DEEPEST_REST) faces++;
      else if (this.cuts(region)) {
        // A plane that is measured ahead may shut the character out, if it has only just left this piece.
        if (this.cuts(here)) this.measure(probe, piece, rises, position);
        this.addPlane(direction, contact);
      }
    }
    return faces === 1;
  }

  /** Sets `anchor` and `contact`, and the `direction` and `margin` of a plane that keeps the capsule off a piece. */
  private measure(probe: Probe, piece: Piece, rises: boolean, feet: Vector3): void {
    contact.addVectors(anchor.copy(feet), toContact);
    if (rises) {
      probe.measure(piece, anchor);
      this.margin = MARGIN - piece.gap;
    } else {
      // What does not rise above the face can be touched only at the point of contact.
      piece.measure(contact, contact);
      this.margin = Math.sqrt(2 * probe.radius * MARGIN) - piece.distance;
    }
    // The feet stay on the face, so only the part along it matters.
    flatten(direction.copy(piece.normal), probe.controller.state.contactNormal);
  }

  /** Whether the plane that was last measured shuts out any of a box. */
  private cuts({ min, max }: Box3): boolean {
    const { x, y, z } = direction;
    const least =
      Math.min(x * min.x, x * max.x) + Math.min(y * min.y, y * max.y) + Math.min(z * min.z, z * max.z);
    return least < x * anchor.x + y * anchor.y + z * anchor.z + this.margin;
  }
}
