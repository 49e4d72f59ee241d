import { Euler, Quaternion, Vector3 } from 'three';

const Y = /* @__PURE__ */ new Vector3(0, 1, 0);
const axis = /* @__PURE__ */ new Vector3();
const ahead = /* @__PURE__ */ new Vector3();
const angles = /* @__PURE__ */ new Euler();
const turn = /* @__PURE__ */ new Quaternion();

/** The frame that yaw and pitch are measured in. It follows the character's up. */
export class Horizon {
  /** Takes +Y to `up`. It turns by the shortest arc, so the view never spins on a small planet. */
  readonly frame = new Quaternion();
  readonly up = new Vector3();

  constructor(up: Vector3) {
    this.frame.setFromUnitVectors(Y, this.up.copy(up));
  }

  /** Makes a share of the turn to a new up. */
  follow(up: Vector3, yaw: number, share: number): void {
    this.frame.premultiply(this.turnTo(up, yaw, share)).normalize();
    this.up.copy(Y).applyQuaternion(this.frame);
  }

  /** Takes a world vector into this frame, in place. */
  toLocal(vector: Vector3): Vector3 {
    return vector.applyQuaternion(turn.copy(this.frame).invert());
  }

  /** The yaw that looks the way that a character faces. */
  yawOf(rotation: Quaternion): number {
    const { x, z } = this.toLocal(ahead.set(0, 0, 1).applyQuaternion(rotation));
    return Math.atan2(x, z);
  }

  /** The direction of a yaw, across an up that this may not have caught up with. */
  getHeading(up: Vector3, yaw: number, out: Vector3): Vector3 {
    out.set(Math.sin(yaw), 0, Math.cos(yaw)).applyQuaternion(this.frame);
    return out.applyQuaternion(this.turnTo(up, yaw, 1));
  }

  /** How a camera is turned in the world. */
  getRotation(yaw: number, pitch: number, out: Quaternion): Quaternion {
    return out.setFromEuler(angles.set(-pitch, yaw + Math.PI, 0, 'YXZ')).premultiply(this.frame);
  }

  private turnTo(up: Vector3, yaw: number, share: number): Quaternion {
    const angle = Math.atan2(axis.crossVectors(this.up, up).length(), this.up.dot(up));
    // When gravity flips, any axis would do. Rolling keeps the view on what is ahead.
    if (axis.lengthSq() < 1e-12) axis.set(Math.sin(yaw), 0, Math.cos(yaw)).applyQuaternion(this.frame);
    return turn.setFromAxisAngle(axis.normalize(), angle * share);
  }
}
