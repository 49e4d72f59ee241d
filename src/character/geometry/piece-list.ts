import type { Box3, Vector3 } from 'three';
import { CapsulePiece } from './capsule-piece.js';
import type { ShapeFrame } from './shape-frame.js';
import type { Piece } from './piece.js';
import type { Surface } from './surface.js';
import { TrianglePiece } from './triangle-piece.js';

/** More triangles than this in a space smaller than a capsule are worth keeping in a cluster. */
export const DENSE = 64;

/** A list of pieces that keeps its storage, and its triangles, from one use to the next. */
export class PieceList {
  readonly items: Piece[] = [];
  count = 0;
  private readonly triangles: TrianglePiece[] = [];
  private trianglesUsed = 0;
  private readonly capsules: CapsulePiece[] = [];
  private capsulesUsed = 0;
  hasClusters = false;

  /**
   * A list that `takesClusters` gets a dense mesh as a few balls. Its reader opens those that it reaches, so that the
   * cost follows the triangles at a contact and not all those around the capsule.
   */
  constructor(readonly takesClusters = false) {}

  clear(): void {
    this.hasClusters = false;
    this.count = this.trianglesUsed = this.capsulesUsed = 0;
  }

  /** Adds the pieces of a surface that may meet `box`. */
  collect(surface: Surface, box: Box3): void {
    const first = this.count;
    surface.shape.collect(box, surface, this);
    for (let index = first; index < this.count; index++) this.items[index].surface = surface;
  }

  add(piece: Piece, frame: ShapeFrame): void {
    piece.frame = frame;
    piece.offset = Infinity;
    piece.addContents = undefined;
    this.items[this.count++] = piece;
  }

  /** Adds a capsule, and returns it to be filled in. */
  addCapsule(frame: ShapeFrame): CapsulePiece {
    const capsule = (this.capsules[this.capsulesUsed++] ??= new CapsulePiece());
    this.add(capsule, frame);
    return capsule;
  }

  /** Adds a ball around `bounds`, which are in the collider's frame. */
  addCluster({ min, max }: Box3, frame: ShapeFrame, rounding: number, addContents: () => void): void {
    const ball = this.addCapsule(frame);
    ball.end.copy(frame.toWorld(ball.start.lerpVectors(min, max, 0.5)));
    ball.rounding = min.distanceTo(max) / 2 + rounding;
    ball.addContents = addContents;
    this.hasClusters = true;
  }

  /** Puts a cluster's contents in its place. They may be smaller clusters. */
  open(index: number): void {
    const { items, count } = this;
    const cluster = items[index];
    cluster.addContents!();
    const contents = items.splice(count, this.count-- - count);
    for (const piece of contents) piece.surface = cluster.surface;
    items.splice(index, 1, ...contents);
  }

  /** Opens clusters until none is left within `radius` of a segment. */
  openNear(from: Vector3, to: Vector3, radius: number): void {
    for (let index = 0; this.hasClusters && index < this.count; index++) {
      const piece = this.items[index];
      if (!piece.addContents) continue;
      piece.measure(from, to);
      piece.offset = Infinity;
      if (piece.distance <= radius) this.open(index--);
    }
  }

  /** A triangle to fill with corners in its collider's frame, and then to pass to `addTriangle`. */
  spareTriangle(): TrianglePiece {
    return (this.triangles[this.trianglesUsed] ??= new TrianglePiece());
  }

  addTriangle(triangle: TrianglePiece, frame: ShapeFrame, rounding: number): void {
    triangle.rounding = rounding;
    frame.toWorld(triangle.a);
    frame.toWorld(triangle.b);
    frame.toWorld(triangle.c);
    if (!triangle.prepare()) return;
    this.trianglesUsed++;
    this.add(triangle, frame);
  }
}
