import { Vector3 } from 'three';
import { Piece, type Cast } from './piece.js';

const start = new Vector3();
const along = new Vector3();
const onAxis = new Vector3();
/** A place along the axis, and the slope there. They are no argument and result, for which engines allocate. */
const trial = { fraction: 0.5, slope: 0.5 };

function excess(value: number, half: number): number {
  return value > half ? value - half : value < -half ? value + half : 0;
}

/** A cuboid, measured in its own frame. */
export class BoxPiece extends Piece {
  readonly half = new Vector3();

  protected measureCore(bottom: Vector3, top: Vector3): void {
    const { frame, normal, point } = this;
    frame.toLocal(start.copy(bottom));
    frame.toLocal(along.copy(top)).sub(start);
    this.measureFrom(onAxis.copy(start));
    // Most often the distance grows from the bottom of the axis, which is then nearest.
    if (normal.dot(along) < -1e-12) this.measureFromNearest();
    point.subVectors(onAxis, normal);
    this.distance = normal.length();
    if (this.distance > 1e-9) {
      normal.divideScalar(this.distance);
      this.onFace = Math.max(Math.abs(normal.x), Math.abs(normal.y), Math.abs(normal.z)) > 1 - 1e-12;
    } else this.measureInside();
    frame.toWorld(point);
    frame.turnToWorld(normal);
  }

  override raycast(cast: Cast): boolean {
    if (this.rounding > 0) return super.raycast(cast);
    this.frame.toLocal(start.copy(cast.origin));
    this.frame.turnToLocal(along.copy(cast.direction));
    let enter = 0;
    let leave = cast.reach;
    let face = -1;
    for (let axis = 0; axis < 3; axis++) {
      const from = start.getComponent(axis);
      const rate = along.getComponent(axis);
      const half = this.half.getComponent(axis);
      if (rate === 0) {
        if (Math.abs(from) > half) return false;
        continue;
      }
      const near = -from / rate - half / Math.abs(rate);
      leave = Math.min(leave, -from / rate + half / Math.abs(rate));
      if (near < enter) continue;
      enter = near;
      face = axis;
    }
    if (face < 0 || enter > leave) return false;
    cast.normal.set(0, 0, 0).setComponent(face, -Math.sign(along.getComponent(face)));
    this.frame.turnToWorld(cast.normal);
    cast.reach = enter;
    return true;
  }

  /** Sets `normal` to the way from the box to a point. */
  private measureFrom({ x, y, z }: Vector3): void {
    const { half, normal } = this;
    normal.x = x - Math.min(Math.max(x, -half.x), half.x);
    normal.y = y - Math.min(Math.max(y, -half.y), half.y);
    normal.z = z - Math.min(Math.max(z, -half.z), half.z);
  }

  /** Half the derivative of the squared distance along the axis. It rises, in straight runs. */
  private findSlope(): void {
    const { half } = this;
    const { fraction } = trial;
    trial.slope =
      excess(start.x + along.x * fraction, half.x) * along.x +
      excess(start.y + along.y * fraction, half.y) * along.y +
      excess(start.z + along.z * fraction, half.z) * along.z;
  }

  /** Moves `onAxis` from the bottom of the axis to its nearest point, and measures from there. */
  private measureFromNearest(): void {
    let low = (trial.fraction = 0);
    this.findSlope();
    let lowSlope = trial.slope;
    let high = (trial.fraction = 1);
    this.findSlope();
    let highSlope = trial.slope;
    if (highSlope < 0) return this.measureFrom(onAxis.add(along));
    // The slope bends only where the axis crosses a face's plane, so those narrow it to one straight run.
    for (let face = 0; face < 6; face++) {
      const axis = face >> 1;
      const plane = this.half.getComponent(axis) * (face & 1 ? 1 : -1);
      const crossing = (trial.fraction = (plane - start.getComponent(axis)) / along.getComponent(axis));
      if (!(crossing > low && crossing < high)) continue;
      this.findSlope();
      if (trial.slope < -1e-12) {
        low = crossing;
        lowSlope = trial.slope;
      } else {
        high = crossing;
        highSlope = trial.slope;
      }
    }
    this.measureFrom(
      onAxis.addScaledVector(along, low + (high - low) * Math.min(lowSlope / (lowSlope - highSlope), 1)),
    );
  }

  /** The axis is in the box: picks the face through which it gets out soonest. */
  private measureInside(): void {
    this.distance = -Infinity;
    this.onFace = true;
    for (let face = 5; face >= 0; face--) {
      const axis = face >> 1;
      const side = face & 1 ? 1 : -1;
      const deepest = side * start.getComponent(axis) + Math.min(side * along.getComponent(axis), 0);
      const distance = deepest - this.half.getComponent(axis);
      if (distance <= this.distance) continue;
      this.distance = distance;
      this.normal.set(0, 0, 0).setComponent(axis, side);
    }
  }
}
