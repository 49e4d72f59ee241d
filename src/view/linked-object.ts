import { Group, type Matrix4, type Object3D } from 'three';
import { makeRotationLazy } from '../compat/three-lazy-euler.js';

/** A group that is cheap to turn on every frame. */
export class LinkedObject extends Group {
  /** Set by the accelerator, which reads ahead in a scene's update. */
  static prefetch: ((object: Object3D, siblings: readonly Object3D[]) => void) | undefined;

  constructor() {
    super();
    makeRotationLazy(this);
  }

  /** As three's, which is slowed by serving every kind of node, and multiplies even by a scene at the origin. */
  override updateMatrixWorld(force?: boolean): void {
    const { parent, children } = this;
    const isUsual = this.matrixAutoUpdate && this.matrixWorldAutoUpdate && !this.pivot;
    if (!isUsual || !parent || !isIdentity(parent.matrixWorld)) return super.updateMatrixWorld(force);
    LinkedObject.prefetch?.(this, parent.children);
    this.matrixWorld.copy(this.matrix.compose(this.position, this.quaternion, this.scale));
    for (let index = 0; index < children.length; index++) children[index].updateMatrixWorld(true);
  }
}

function isIdentity({ elements: m }: Matrix4): boolean {
  const isUnscaled = m[0] === 1 && m[5] === 1 && m[10] === 1;
  const isUnturned = m[1] === 0 && m[2] === 0 && m[4] === 0 && m[6] === 0 && m[8] === 0 && m[9] === 0;
  return isUnscaled && isUnturned && m[12] === 0 && m[13] === 0 && m[14] === 0;
}

/** Whether a node leaves its children where they would be without it. */
export function isUnmoved(node: Object3D): boolean {
  if (!node.matrixAutoUpdate) return isIdentity(node.matrix);
  const { position, quaternion, scale } = node;
  const isAtOrigin = position.x === 0 && position.y === 0 && position.z === 0;
  const isUnscaled = scale.x === 1 && scale.y === 1 && scale.z === 1;
  return isAtOrigin && quaternion.w === 1 && isUnscaled;
}
