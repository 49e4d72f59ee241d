import { Matrix4, Quaternion, Vector3, type Object3D } from 'three';
import { isUnmoved } from '../view/linked-object.js';

const IDENTITY = new Matrix4();
const toParent = new Matrix4();
const parentRotation = new Quaternion();
const unused = new Vector3();

/**
 * Gives an object this position and rotation in world space, whatever its parents' transforms are. It may change both.
 *
 * @example
 * placeObject(sword, target.clone(), nod.clone());
 */
export function placeObject(object: Object3D, position: Vector3, rotation: Quaternion): void {
  const { parent } = object;
  // A scene at the origin is nearly every object's parent, and needs none of the work below.
  if (parent && (parent.parent || !isUnmoved(parent))) {
    parent.updateWorldMatrix(true, false);
    if (!parent.matrixWorld.equals(IDENTITY)) {
      parent.matrixWorld.decompose(unused, parentRotation, unused);
      position.applyMatrix4(toParent.copy(parent.matrixWorld).invert());
      rotation.premultiply(parentRotation.invert());
    }
  }
  object.position.copy(position);
  object.quaternion.copy(rotation);
}
