import { Matrix4, Quaternion, Vector3, type Box3 } from 'three';

const turn = new Matrix4();

/** Where a shape is in the world. Each method changes the vector that it is given. */
export class ShapeFrame {
  /** Undefined until the frame is first turned. */
  private inverseRotation: Quaternion | undefined;
  private rotated = false;

  constructor(
    readonly position = new Vector3(),
    readonly rotation = new Quaternion(),
  ) {}

  /** Call after writing `rotation`. */
  update(): void {
    const { rotation } = this;
    this.rotated = rotation.x !== 0 || rotation.y !== 0 || rotation.z !== 0;
    if (this.rotated) (this.inverseRotation ??= new Quaternion()).copy(rotation.normalize()).conjugate();
  }

  turnToLocal(direction: Vector3): Vector3 {
    return this.rotated ? direction.applyQuaternion(this.inverseRotation!) : direction;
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

  boxToWorld(box: Box3): Box3 {
    if (this.rotated) box.applyMatrix4(turn.makeRotationFromQuaternion(this.rotation));
    return box.translate(this.position);
  }

  boxToLocal(box: Box3): Box3 {
    box.min.sub(this.position);
    box.max.sub(this.position);
    return this.rotated ? box.applyMatrix4(turn.makeRotationFromQuaternion(this.inverseRotation!)) : box;
  }
}
