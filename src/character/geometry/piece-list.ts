import type { Box3 } from 'three';
import { CapsulePiece } from './capsule-piece.js';
import type { ShapeFrame } from './shape-frame.js';
import type { Piece } from './piece.js';
import type { Surface } from './surface.js';
import { TrianglePiece } from './triangle-piece.js';

/** A list of pieces that keeps its storage, and its triangles, from one use to the next. */
export class PieceList {
  readonly items: Piece[] = [];
  count = 0;
  private readonly triangles: TrianglePiece[] = [];
  private trianglesUsed = 0;
  private readonly capsules: CapsulePiece[] = [];
  private capsulesUsed = 0;

  clear(): void {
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
    this.items[this.count++] = piece;
  }

  /** Adds a capsule, and returns it to be filled in. */
  addCapsule(frame: ShapeFrame): CapsulePiece {
    const capsule = (this.capsules[this.capsulesUsed++] ??= new CapsulePiece());
    this.add(capsule, frame);
    return capsule;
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
