import { Matrix4, Quaternion, Vector3, type Box3 } from 'three';

const inverse = new Matrix4();

/** Where a shape is in the world. Each method changes the vector that it is given. */
export class Frame {
  readonly position = new Vector3();
  readonly rotation = new Quaternion();
  private readonly inverseRotation = new Quaternion();
  private rotated = false;

  /** Call after writing `rotation`. */
  update(): void {
    const { rotation } = this;
    this.rotated = rotation.x !== 0 || rotation.y !== 0 || rotation.z !== 0;
    if (this.rotated) this.inverseRotation.copy(rotation.normalize()).conjugate();
  }

  turnToLocal(direction: Vector3): Vector3 {
    return this.rotated ? direction.applyQuaternion(this.inverseRotation) : direction;
  }

  turnToWorld(direction: Vector3): Vector3 {
    return this.rotated ? direction.applyQuaternion(this.rotation) : direction;
  }

  toLocal(point: Vector3): Vector3 {
    return this.turnToLocal(point.sub(this.position));
  }

  toWorld(point: Vector3): Vector3 {
    return this.turnToWorld(point).add(this.position);
  }

  boxToLocal(box: Box3): Box3 {
    box.min.sub(this.position);
    box.max.sub(this.position);
    return this.rotated ? box.applyMatrix4(inverse.makeRotationFromQuaternion(this.inverseRotation)) : box;
  }
}
