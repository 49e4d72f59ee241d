import { Vector3 } from 'three';

/** A move and a turn, in the character's frame at the start of it: +Z is ahead, +X is left and +Y is up. */
export class RootDelta {
  /** In metres. */
  readonly translation: Vector3 = new Vector3();
  /** In radians; positive is to the left. */
  yaw = 0;

  /** Makes it no move and no turn. */
  clear(): this {
    this.translation.set(0, 0, 0);
    this.yaw = 0;
    return this;
  }
}

/** A vector, and how far to turn it about +Y. Hot code fills one in, since engines allocate to pass fractions. */
export class TurnedMove {
  x = 0;
  y = 0;
  z = 0;
  yaw = 0;

  addTo(out: Vector3): Vector3 {
    const { x, y, z, yaw } = this;
    const sin = yaw === 0 ? 0 : Math.sin(yaw);
    const cos = yaw === 0 ? 1 : Math.cos(yaw);
    out.x += x * cos + z * sin;
    out.y += y;
    out.z += z * cos - x * sin;
    return out;
  }
}

/** A stretch of one clip, in either direction. */
export class Span {
  from = 0;
  to = 0;
}

const move = /* @__PURE__ */ new TurnedMove();

/** Adds (x, y, z), turned by `yaw` about +Y, to `out`. */
export function addTurned(out: Vector3, x: number, y: number, z: number, yaw: number): Vector3 {
  move.x = x;
  move.y = y;
  move.z = z;
  move.yaw = yaw;
  return move.addTo(out);
}

/** The same angle, from -π to π. */
export function wrapAngle(angle: number): number {
  return angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));
}
