import { Vector3 } from 'three';
import { Piece } from './piece.js';
import { nearestOnSegments } from './segments.js';

const onAxis = new Vector3();

/** A capsule, a ball or another character: everything within `rounding` of a segment. */
export class CapsulePiece extends Piece {
  readonly start = new Vector3();
  readonly end = new Vector3();
  override onFace = true;

  override get isFlatHere(): boolean {
    return false;
  }

  protected measureCore(bottom: Vector3, top: Vector3): void {
    const { normal, point } = this;
    nearestOnSegments(bottom, top, this.start, this.end, onAxis, point);
    const length = normal.subVectors(onAxis, point).length();
    if (length > 1e-9) normal.divideScalar(length);
    else {
      // The axes meet, so any way across will do.
      onAxis.subVectors(top, bottom);
      normal.set(onAxis.y, -onAxis.x, 0);
      if (normal.lengthSq() < 1e-12) normal.set(1, 0, 0);
      normal.normalize();
    }
    this.distance = length;
  }
}
