// What a clearing needs to know of the two kinds of piece that have flat faces.
import { Vector3 } from 'three';
import { BoxPiece } from '../geometry/box-piece.js';
import type { Piece } from '../geometry/piece.js';
import { TrianglePiece } from '../geometry/triangle-piece.js';

/** Keeps a fence clear of a face's rim, in metres. */
const RIM = 1e-5;

const axis = new Vector3();

/** Takes the planes that fence a point in. */
export interface Fence {
  /** In metres, for the next plane. It is no argument, because engines allocate to pass a fraction. */
  margin: number;
  /** Keeps the point p where normal·(p − point) is at least `margin`. */
  addPlane(normal: Vector3, point: Vector3): void;
}

/** Fences in the flat face that a piece's last measure met. Returns false if it cannot. */
export function fenceFace(piece: Piece, fence: Fence): boolean {
  if (piece instanceof TrianglePiece) {
    const { a, b, towardB, towardC } = piece;
    fence.margin = RIM;
    fence.addPlane(axis.copy(towardB).normalize(), a);
    fence.addPlane(axis.copy(towardC).normalize(), a);
    fence.addPlane(axis.addVectors(towardB, towardC).normalize().negate(), b);
    return true;
  }
  if (!(piece instanceof BoxPiece)) return false;
  const { frame, half, normal } = piece;
  for (let index = 0; index < 3; index++) {
    frame.turnToWorld(axis.set(0, 0, 0).setComponent(index, 1));
    if (Math.abs(axis.dot(normal)) > 0.5) continue;
    fence.margin = RIM - half.getComponent(index);
    fence.addPlane(axis, frame.position);
    fence.addPlane(axis.negate(), frame.position);
  }
  return true;
}

/** Sets a piece's `distance` to the most that direction·p can be for a point p of it, or else to Infinity. */
export function measureReach(piece: Piece, direction: Vector3): void {
  if (piece instanceof TrianglePiece) {
    const { a, b, c } = piece;
    piece.distance = Math.max(a.dot(direction), b.dot(direction), c.dot(direction)) + piece.rounding;
  } else if (piece instanceof BoxPiece) {
    const { frame, half } = piece;
    const { x, y, z } = frame.turnToLocal(axis.copy(direction));
    const extent = Math.abs(x) * half.x + Math.abs(y) * half.y + Math.abs(z) * half.z;
    piece.distance = frame.position.dot(direction) + extent + piece.rounding;
  } else piece.distance = Infinity;
}
