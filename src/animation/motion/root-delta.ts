import { Vector3 } from 'three';

/** A move and a turn, in the character's frame at the start of it: +Z is ahead, +X is left and +Y is up. */
export class RootDelta {
  /** In metres. */
  readonly translation: Vector3 = new Vector3();
  /** In radians; positive is to the left. */
  yaw = 0;

  clear(): this {
    this.translation.set(0, 0, 0);
    this.yaw = 0;
    return this;
  }
}

/** Adds (x, y, z), turned by `yaw` about +Y, to `out`. */
export function addTurned(out: Vector3, x: number, y: number, z: number, yaw: number): Vector3 {
  const sin = yaw === 0 ? 0 : Math.sin(yaw);
  const cos = yaw === 0 ? 1 : Math.cos(yaw);
  out.x += x * cos + z * sin;
  out.y += y;
  out.z += z * cos - x * sin;
  return out;
}

/** The same angle, from -π to π. */
export function wrapAngle(angle: number): number {
  return angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));
}
