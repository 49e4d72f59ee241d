import { Vector3 } from 'three';
import { Piece } from './piece.js';

const AXES = [0, 1, 2] as const;

const start = new Vector3();
const along = new Vector3();
const onAxis = new Vector3();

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
    if (normal.dot(along) < -1e-12) this.measureFrom(onAxis.addScaledVector(along, this.nearestFraction()));
    point.subVectors(onAxis, normal);
    this.distance = normal.length();
    if (this.distance > 1e-9) {
      normal.divideScalar(this.distance);
      this.onFace = Math.max(Math.abs(normal.x), Math.abs(normal.y), Math.abs(normal.z)) > 1 - 1e-12;
    } else this.measureInside();
    frame.toWorld(point);
    frame.turnToWorld(normal);
  }

  override raycast(origin: Vector3, direction: Vector3, reach: number, normal: Vector3): number {
    if (this.rounding > 0) return super.raycast(origin, direction, reach, normal);
    this.frame.toLocal(start.copy(origin));
    this.frame.turnToLocal(along.copy(direction));
    let enter = 0;
    let leave = reach;
    let face = -1;
    for (const axis of AXES) {
      const from = start.getComponent(axis);
      const rate = along.getComponent(axis);
      const half = this.half.getComponent(axis);
      if (rate === 0) {
        if (Math.abs(from) > half) return Infinity;
        continue;
      }
      const near = -from / rate - half / Math.abs(rate);
      leave = Math.min(leave, -from / rate + half / Math.abs(rate));
      if (near < enter) continue;
      enter = near;
      face = axis;
    }
    if (face < 0 || enter > leave) return Infinity;
    normal.set(0, 0, 0).setComponent(face, -Math.sign(along.getComponent(face)));
    this.frame.turnToWorld(normal);
    return enter;
  }

  /** Sets `normal` to the way from the box to a point. */
  private measureFrom({ x, y, z }: Vector3): void {
    const { half, normal } = this;
    normal.x = x - Math.min(Math.max(x, -half.x), half.x);
    normal.y = y - Math.min(Math.max(y, -half.y), half.y);
    normal.z = z - Math.min(Math.max(z, -half.z), half.z);
  }

  /** Half the derivative of the squared distance along the axis. It rises, in straight runs. */
  private slopeAt(fraction: number): number {
    const { half } = this;
    return (
      excess(start.x + along.x * fraction, half.x) * along.x +
      excess(start.y + along.y * fraction, half.y) * along.y +
      excess(start.z + along.z * fraction, half.z) * along.z
    );
  }

  private nearestFraction(): number {
    let low = 0;
    let lowSlope = this.slopeAt(0);
    let high = 1;
    let highSlope = this.slopeAt(1);
    if (highSlope < 0) return 1;
    // The slope bends only where the axis crosses a face's plane, so those narrow it to one straight run.
    for (let face = 0; face < 6; face++) {
      const axis = face >> 1;
      const plane = this.half.getComponent(axis) * (face & 1 ? 1 : -1);
      const crossing = (plane - start.getComponent(axis)) / along.getComponent(axis);
      if (!(crossing > low && crossing < high)) continue;
      const slope = this.slopeAt(crossing);
      if (slope < -1e-12) {
        low = crossing;
        lowSlope = slope;
      } else {
        high = crossing;
        highSlope = slope;
      }
    }
    return low + (high - low) * Math.min(lowSlope / (lowSlope - highSlope), 1);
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
