import { Box3, Vector3 } from 'three';
import type { Controller } from '../controller.js';
import { boundCapsule } from '../geometry/capsule-bounds.js';
import { PieceList } from '../geometry/piece-list.js';
import { Cast, type Piece } from '../geometry/piece.js';
import type { Surface } from '../geometry/surface.js';
import type { Surfaces } from '../geometry/surfaces.js';
import { Hit } from './hit.js';
import { Neighbours } from './neighbours.js';

/** Ground exactly at the slope limit must count as walkable, though its normal is rounded. */
const SLOPE_SLACK = 1e-4;
/** How much more than is needed to gather, in metres, so that small extra moves need no second search. */
export const PIECE_PADDING = 0.02;
/** The same for whole colliders. It is also how far ahead a thrown body or a fast wall is seen coming. */
const SURFACE_PADDING = 0.4;
/** A cluster this near to a ray, in metres, is opened too. `netExits` moves its ray by less. */
const CLUSTER_SLACK = 1e-3;
const MOST_ADVANCES = 32;
const MOST_TOUCHES = 8;

const needed = new Box3();
const bottom = new Vector3();
const top = new Vector3();
const at = new Vector3();
const cast = new Cast();

export type SurfaceTest = (surface: Surface, controller: Controller) => boolean;

function interact(groups: number, others: number): boolean {
  return ((groups >>> 16) & others) !== 0 && ((others >>> 16) & groups) !== 0;
}

/** Grows a box to all that it passes through as it moves. */
function stretch({ min, max }: Box3, { x, y, z }: Vector3): void {
  if (x < 0) min.x += x;
  else max.x += x;
  if (y < 0) min.y += y;
  else max.y += y;
  if (z < 0) min.z += z;
  else max.z += z;
}

/** Answers exact questions about one character's capsule and what is around it. It gathers more as it needs to. */
export class Probe {
  controller!: Controller;
  up = new Vector3();
  radius = 0;
  height = 0;
  /** Ground is walkable if its normal has at least this much along up. */
  leastUp = 0;
  /** The rise of such ground for each level metre, up to 3. */
  steepest = 0;
  readonly pieces = new PieceList(true);
  /** The scenery near that passes the groups and the filter, sensors too. */
  readonly nearby: Surface[] = [];
  nearbyCount = 0;
  readonly neighbours = new Neighbours();
  /** What has blocked the character since `begin`. */
  readonly touches = Array.from({ length: MOST_TOUCHES }, () => new Hit());
  touchCount = 0;
  /** Where it has looked for scenery. */
  readonly surfaceBox = new Box3();

  private readonly pieceBox = new Box3();
  private maxSlope = NaN;
  private test: SurfaceTest | null = null;
  private sceneryOnly = false;
  private platform: Surface | null = null;

  constructor(readonly surfaces: Surfaces) {}

  /** With a `platform`, that body is left out. */
  begin(controller: Controller, sceneryOnly = false, platform: Surface | null = null): void {
    this.controller = controller;
    this.up = controller.up;
    this.radius = controller.state.radius;
    this.height = controller.state.height;
    if (controller.tuning.maxSlope !== this.maxSlope) {
      this.maxSlope = controller.tuning.maxSlope;
      this.leastUp = Math.max(Math.cos(this.maxSlope) - SLOPE_SLACK, 0.01);
      this.steepest = Math.min(Math.sqrt(1 - this.leastUp ** 2) / this.leastUp, 3);
    }
    this.sceneryOnly = sceneryOnly;
    this.platform = platform;
    this.test = null;
    this.touchCount = 0;
    this.forget();
  }

  /** Drops what was gathered, before looking somewhere else. */
  forget(): void {
    this.nearbyCount = 0;
    this.neighbours.isPacked = false;
    this.pieceBox.makeEmpty();
    this.surfaceBox.makeEmpty();
  }

  resize(radius: number, height: number): void {
    this.radius = radius;
    this.height = height;
    this.pieceBox.makeEmpty();
  }

  /** Leaves out the surfaces that fail `test`, until it is called with null. */
  restrict(test: SurfaceTest | null): void {
    this.test = test;
    this.pieceBox.makeEmpty();
  }

  /** Gathers what the capsule could touch on its way from `feet` by `travel`, or up to `depth` below that. */
  cover(feet: Vector3, travel: Vector3, depth = 0): void {
    boundCapsule(feet, this.up, this.radius, this.height, needed);
    if (depth > 0) stretch(needed, at.copy(this.up).multiplyScalar(-depth));
    stretch(needed, travel);
    if (!this.pieceBox.containsBox(needed)) this.gather();
  }

  coverRay(origin: Vector3, direction: Vector3, reach: number): void {
    this.coverSegment(origin, at.copy(origin).addScaledVector(direction, reach), 0);
  }

  /** Gathers what is within `radius` of a segment, with none of it left in a cluster. */
  coverSegment(from: Vector3, to: Vector3, radius: number): void {
    needed.min.copy(from).min(to);
    needed.max.copy(from).max(to);
    if (!this.pieceBox.containsBox(needed.expandByScalar(radius))) this.gather();
    this.pieces.openNear(from, to, radius + CLUSTER_SLACK);
  }

  /** Fills `target` with the pieces of one nearby surface that are anywhere near. */
  collect(surface: Surface, target: PieceList): void {
    target.clear();
    target.collect(surface, this.surfaceBox);
  }

  /** The gap between the capsule and a piece, negative if they overlap. Hot code calls `measure`, since a result is boxed. */
  gap(piece: Piece, feet: Vector3): number {
    this.measure(piece, feet);
    return piece.gap;
  }

  /** What `gap` is known to be at least, with no new measure. */
  leastGap(piece: Piece, feet: Vector3): number {
    return piece.normal.dot(feet) - piece.offset;
  }

  /** Moves `feet` by `travel`, or until the capsule hits something. It can always move out of an overlap. */
  sweep(feet: Vector3, travel: Vector3, hit: Hit): boolean {
    this.cover(feet, travel);
    hit.fraction = 1;
    let found = false;
    const { pieces } = this;
    // Clusters come last, since a hit on a triangle that is already open spares opening most of them.
    for (let index = 0; index < pieces.count; index++) {
      const piece = pieces.items[index];
      if (piece.addContents || this.isMissed(piece, feet, travel, hit)) continue;
      if (this.sweepPiece(piece, feet, travel, hit)) found = true;
    }
    for (let index = 0; pieces.hasClusters && index < pieces.count; index++) {
      const piece = pieces.items[index];
      if (this.isMissed(piece, feet, travel, hit)) continue;
      if (!piece.addContents) found = this.sweepPiece(piece, feet, travel, hit) || found;
      else {
        this.measure(piece, feet);
        if (!this.isMissed(piece, feet, travel, hit)) pieces.open(index--);
      }
    }
    feet.addScaledVector(travel, hit.fraction);
    return found;
  }

  /**
   * Fills `hit` if the piece is met before `hit.fraction`. The gap to a convex piece is a convex function of
   * the distance travelled, so Newton's method closes in from the near side and never steps through.
   */
  sweepPiece(piece: Piece, feet: Vector3, travel: Vector3, hit: Hit): boolean {
    this.measure(piece, feet);
    let { gap } = piece;
    const touching = Math.min(gap, 0);
    const tooDeep = touching - piece.tolerance;
    const longest = piece.convex ? Infinity : this.radius / 2 / travel.length();
    let fraction = 0;
    for (let advance = 0; advance < MOST_ADVANCES || !piece.convex; advance++) {
      const rate = -piece.normal.dot(travel);
      if (gap < touching - piece.tolerance / 2) {
        fraction =
          rate > 0 ? Math.max(fraction - (touching - gap) / rate, 0) : Math.max(fraction - longest, 0);
        break;
      }
      if (fraction >= hit.fraction) return false;
      const next = fraction + Math.min(rate > 0 ? (gap - tooDeep) / rate : Infinity, longest);
      if (next >= hit.fraction && piece.convex) return false;
      fraction = Math.min(next, hit.fraction);
      this.measure(piece, at.copy(feet).addScaledVector(travel, fraction));
      gap = piece.gap;
    }
    // On a curve, only the normal where the capsule stops is sure to lead clear.
    if (piece.convex && !piece.isFlatHere)
      this.measure(piece, at.copy(feet).addScaledVector(travel, fraction));
    hit.take(piece).fraction = fraction;
    return true;
  }

  /** The distance to the nearest surface that a ray enters, characters aside, or Infinity if there is none within `reach`. */
  raycast(origin: Vector3, direction: Vector3, reach: number, normal: Vector3): number {
    // Kept small enough to be inlined, or the reach and the result would be boxed.
    cast.reach = reach;
    return this.cast(origin, direction, normal) ? cast.reach : Infinity;
  }

  /** Notes that the character was blocked, once for each face. */
  touch(hit: Hit): void {
    for (let index = 0; index < this.touchCount; index++) {
      const { surface, normal } = this.touches[index];
      if (surface === hit.surface && normal.dot(hit.normal) > 0.95) return;
    }
    if (this.touchCount === MOST_TOUCHES) return;
    const { velocity, ground } = this.controller;
    const closing = hit.surface.velocityAt(hit.point, at).sub(velocity).sub(ground.velocity).dot(hit.normal);
    this.touches[this.touchCount++].take(hit).speed = Math.max(closing, 0);
  }

  /** Whether the piece's last measure shows that it is not met before `hit.fraction`. */
  private isMissed(piece: Piece, feet: Vector3, travel: Vector3, { fraction }: Hit): boolean {
    return this.leastGap(piece, feet) + Math.min(piece.normal.dot(travel) * fraction, 0) >= -piece.tolerance;
  }

  /** Has the piece hold its contact with the capsule. */
  measure(piece: Piece, feet: Vector3): void {
    const { up, radius } = this;
    const { x, y, z } = feet;
    const length = this.height - radius;
    bottom.x = x + up.x * radius;
    bottom.y = y + up.y * radius;
    bottom.z = z + up.z * radius;
    top.x = x + up.x * length;
    top.y = y + up.y * length;
    top.z = z + up.z * length;
    piece.measure(bottom, top);
    const { normal } = piece;
    piece.gap = piece.distance - radius;
    if (piece.convex) piece.offset = normal.x * x + normal.y * y + normal.z * z - piece.gap;
  }

  private cast(origin: Vector3, direction: Vector3, normal: Vector3): boolean {
    this.coverRay(cast.origin.copy(origin), cast.direction.copy(direction), cast.reach);
    const { items, count } = this.pieces;
    let isHit = false;
    for (let index = 0; index < count; index++) {
      const piece = items[index];
      if (!piece.surface.character && !piece.addContents && piece.raycast(cast)) isHit = true;
    }
    if (isHit) normal.copy(cast.normal);
    return isHit;
  }

  private gather(): void {
    const { pieceBox, pieces, nearby } = this;
    pieceBox.union(needed.expandByScalar(PIECE_PADDING));
    if (!this.surfaceBox.containsBox(pieceBox)) this.findScenery();
    pieces.clear();
    for (let index = 0; index < this.nearbyCount; index++) {
      if (nearby[index].bounds.intersectsBox(pieceBox)) this.gatherFrom(nearby[index]);
    }
    if (this.sceneryOnly) return;
    const { found, count } = this.neighbours.search(this, pieceBox);
    for (let index = 0; index < count; index++) this.gatherFrom(found[index]);
  }

  private gatherFrom(surface: Surface): void {
    if (surface.sensor || (this.test && !this.test(surface, this.controller))) return;
    this.pieces.collect(surface, this.pieceBox);
  }

  private findScenery(): void {
    const { nearby } = this;
    const count = this.surfaces.near(
      this.surfaceBox.copy(this.pieceBox).expandByScalar(SURFACE_PADDING),
      nearby,
    );
    this.nearbyCount = 0;
    for (let index = 0; index < count; index++) {
      if (this.meets(nearby[index])) nearby[this.nearbyCount++] = nearby[index];
    }
  }

  /** Whether a surface is there at all for this character, by its groups and its filter. */
  meets(surface: Surface): boolean {
    const { controller, platform } = this;
    const { collisionGroups, filter } = controller.tuning;
    if (!surface.enabled || surface.body === controller.body || controller.ignores(surface.body))
      return false;
    if (platform && (surface === platform || (surface.body && surface.body === platform.body))) return false;
    if (!interact(collisionGroups, surface.groups)) return false;
    try {
      return !filter || filter(surface.collider);
    } catch (error) {
      controller.world.onError(error);
      return true;
    }
  }
}
