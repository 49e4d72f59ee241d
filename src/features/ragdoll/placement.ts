import { Quaternion, Vector3 } from 'three';

const sideways = /* @__PURE__ */ new Quaternion();

/** A position and a rotation. */
export class Placement {
  readonly position = new Vector3();
  readonly rotation = new Quaternion();

  copy({ position, rotation }: Pick<Placement, 'position' | 'rotation'>): this {
    this.position.copy(position);
    this.rotation.copy(rotation);
    return this;
  }

  toArray(): number[] {
    return [...this.position, ...this.rotation];
  }

  fromArray(values: readonly number[]): this {
    this.position.fromArray(values);
    this.rotation.fromArray(values, 3);
    return this;
  }

  toWorld(point: Vector3, out: Vector3): Vector3 {
    return out.copy(point).applyQuaternion(this.rotation).add(this.position);
  }

  toLocal(point: Vector3, out: Vector3): Vector3 {
    return out.subVectors(point, this.position).applyQuaternion(sideways.copy(this.rotation).invert());
  }

  /** Moves it as if it were fixed to something that went from `from` to `to`. */
  carry(from: Placement, to: Placement): void {
    to.toWorld(from.toLocal(this.position, this.position), this.position);
    this.rotation.premultiply(sideways.copy(from.rotation).invert()).premultiply(to.rotation).normalize();
  }
}

/** The rotation that takes `from` to `to`, in world space, as its axis times its angle. */
export function turnBetween(from: Quaternion, to: Quaternion, out: Vector3): Vector3 {
  const { x, y, z, w } = sideways.copy(from).invert().premultiply(to);
  const angle = 2 * Math.atan2(out.set(x, y, z).length(), Math.abs(w));
  return out.setLength(w < 0 ? -angle : angle);
}
