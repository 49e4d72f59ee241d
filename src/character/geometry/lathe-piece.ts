import { MathUtils, Vector3 } from 'three';
import { Piece } from './piece.js';

/** Halvings of the axis. They leave it a nanometre long. */
const HALVINGS = 31;

const start = new Vector3();
const along = new Vector3();

/** A cylinder or a cone about its own Y axis. */
export class LathePiece extends Piece {
  halfHeight = 0;
  bottomRadius = 0;
  topRadius = 0;

  override get isFlatHere(): boolean {
    return false;
  }

  protected measureCore(bottom: Vector3, top: Vector3): void {
    const { frame } = this;
    frame.toLocal(start.copy(bottom));
    frame.toLocal(along.copy(top)).sub(start);
    // The distance to a convex solid has one dip along a line, which is where it stops falling.
    if (this.isFallingAt(0) && !this.isFallingAt(1)) {
      let low = 0;
      let high = 1;
      for (let halving = 0; halving < HALVINGS; halving++) {
        if (this.isFallingAt((low + high) / 2)) low = (low + high) / 2;
        else high = (low + high) / 2;
      }
    }
    frame.toWorld(this.point.addScaledVector(this.normal, -this.distance));
    frame.turnToWorld(this.normal);
  }

  /** Measures from one point of the axis, which it leaves in `point`. */
  private isFallingAt(fraction: number): boolean {
    const { halfHeight, bottomRadius, topRadius } = this;
    const { x, y, z } = this.point.copy(start).addScaledVector(along, fraction);
    const out = Math.sqrt(x * x + z * z);

    // In the half-plane through the point, the outline is a cap at each end and one side.
    const flare = bottomRadius - topRadius;
    const length = Math.sqrt(flare * flare + 4 * halfHeight * halfHeight);
    let outward = (2 * halfHeight) / length;
    let upward = flare / length;
    const pastSide = (out - bottomRadius) * outward + (y + halfHeight) * upward;
    const pastCap = Math.abs(y) - halfHeight;
    const alongSide = (y + halfHeight) * outward - (out - bottomRadius) * upward;
    const facesCap =
      pastCap > 0 ? out <= (y > 0 ? topRadius : bottomRadius) : pastCap > pastSide && y * flare <= 0;
    this.distance = pastSide;
    this.onFace = true;
    if (facesCap) {
      this.distance = pastCap;
      outward = 0;
      upward = y > 0 ? 1 : -1;
    } else if (alongSide < 0 || alongSide > length) {
      const end = MathUtils.clamp(alongSide / length, 0, 1);
      outward = out - (bottomRadius - flare * end);
      upward = y - halfHeight * (2 * end - 1);
      this.distance = Math.sqrt(outward * outward + upward * upward);
      outward /= this.distance;
      upward /= this.distance;
      this.onFace = false;
    }
    if (out > 0) this.normal.set((x / out) * outward, upward, (z / out) * outward);
    else this.normal.set(outward, upward, 0);
    return this.normal.dot(along) < -1e-12;
  }
}
