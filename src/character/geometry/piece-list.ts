import type { Piece } from './piece.js';
import type { Surface } from './surface.js';
import { TrianglePiece } from './triangle-piece.js';

/** A list of pieces that keeps its storage, and its triangles, from one use to the next. */
export class PieceList {
  readonly items: Piece[] = [];
  count = 0;
  private readonly triangles: TrianglePiece[] = [];
  private trianglesUsed = 0;

  clear(): void {
    this.count = this.trianglesUsed = 0;
  }

  add(piece: Piece, surface: Surface): void {
    piece.surface = surface;
    piece.offset = Infinity;
    this.items[this.count++] = piece;
  }

  /** A triangle to fill with corners in its collider's frame, and then to pass to `addTriangle`. */
  spareTriangle(): TrianglePiece {
    return (this.triangles[this.trianglesUsed] ??= new TrianglePiece());
  }

  addTriangle(triangle: TrianglePiece, surface: Surface): void {
    surface.toWorld(triangle.a);
    surface.toWorld(triangle.b);
    surface.toWorld(triangle.c);
    if (!triangle.prepare()) return;
    this.trianglesUsed++;
    this.add(triangle, surface);
  }
}
