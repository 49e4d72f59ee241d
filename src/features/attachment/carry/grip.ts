import type { RigidBody } from '@dimforge/rapier3d-compat';
import { Box3, Matrix4, Quaternion, Vector3 } from 'three';

const AXES = ['x', 'y', 'z'] as const;
/** In metres. From this far off, the nearest point of a prop is its outermost. */
const FAR = 100;

/** How a prop is held. The held frame has the carrier's axes, and the middle of the prop's box as its origin. */
export class Grip {
  /** The body's rotation in the held frame. */
  readonly turn = new Quaternion();
  /** The body's origin in the held frame. */
  readonly origin = new Vector3();
  /** Half the size of the prop's box. */
  readonly half = new Vector3();

  /** Takes the prop by the sides that are nearest to the carrier's left and right. */
  measure(body: RigidBody, carrier: Readonly<Quaternion>): this {
    const lies = carrier.clone().invert().multiply(new Quaternion().copy(body.rotation()));
    const y = nearestAxis(new Vector3(0, 1, 0).applyQuaternion(lies));
    const z = nearestAxis(new Vector3(0, 0, 1).applyQuaternion(lies).projectOnPlane(y));
    this.turn.setFromRotationMatrix(new Matrix4().makeBasis(y.clone().cross(z), y, z));
    const box = new Box3();
    for (const axis of AXES) {
      for (const sign of [-1, 1]) {
        const outermost = this.nearest(body, Object.assign(new Vector3(), { [axis]: sign * FAR }));
        box[sign < 0 ? 'min' : 'max'][axis] = outermost[axis];
      }
    }
    box.getSize(this.half).divideScalar(2);
    box.getCenter(this.origin).negate();
    return this;
  }

  /** The point of the prop's surface that is nearest to `point`. Both are in the held frame. */
  nearest(body: RigidBody, point: Vector3): Vector3 {
    const inBody = point.clone().sub(this.origin).applyQuaternion(this.turn.clone().invert());
    let best: Vector3 | undefined;
    for (let index = 0; index < body.numColliders(); index++) {
      const collider = body.collider(index);
      if (collider.isSensor()) continue;
      const found = collider.shape.projectPoint(
        collider.translationWrtParent()!,
        collider.rotationWrtParent()!,
        inBody,
        false,
      );
      if (!best || inBody.distanceTo(found.point) < inBody.distanceTo(best))
        best = new Vector3().copy(found.point);
    }
    return (best ?? new Vector3()).applyQuaternion(this.turn).add(this.origin);
  }
}

function nearestAxis(direction: Vector3): Vector3 {
  const axis = AXES.reduce((best, next) =>
    Math.abs(direction[next]) > Math.abs(direction[best]) ? next : best,
  );
  return Object.assign(new Vector3(), { [axis]: Math.sign(direction[axis]) });
}
