import { Matrix4, Quaternion, Vector3, type Object3D } from 'three';
import type { Character, CharacterView, JointTransform, Pose, Rig } from '../../core/index.js';

const local = /* @__PURE__ */ new Matrix4();

/** Any node's matrix at rest, in model space. */
export function restMatrixOf(rig: Rig, node: Object3D): Matrix4 {
  const joint = rig.jointOf(node);
  if (joint >= 0) return rig.restMatrices[joint].clone();
  return restMatrixOf(rig, node.parent!).multiply(local.compose(node.position, node.quaternion, node.scale));
}

/** Whether a mesh hangs from it with no bone between. Bones follow the pose by themselves, and other nodes do not. */
const carriesMesh = (node: Object3D): boolean =>
  !('isBone' in node) &&
  (('isMesh' in node && !('isSkinnedMesh' in node)) || node.children.some(carriesMesh));

/**
 * A node of one character's model, whether or not it is a joint. A rig has no joint for an earring that no skin
 * or clip uses, and cannot gain one, since stored snapshots know a character by its joints.
 */
export class ModelNode {
  private readonly joint: number;
  private readonly parent: ModelNode | undefined;
  private readonly carriesMesh: boolean;
  private readonly posed = { position: new Vector3(), quaternion: new Quaternion(), scale: new Vector3() };
  /** As it was last set. */
  private readonly rotation = new Quaternion();

  constructor(
    private readonly view: CharacterView,
    rig: Rig,
    private readonly source: Object3D,
  ) {
    this.joint = rig.jointOf(source);
    this.parent = this.joint < 0 ? find(view, rig, source.parent!) : undefined;
    this.carriesMesh = carriesMesh(source);
    this.rotation.copy(source.quaternion);
  }

  /** Its transform in the pose, until the next call. A node that is no joint is at rest there. */
  getLocal(pose: Pose): Readonly<JointTransform> {
    return this.joint >= 0 ? pose.getLocal(this.joint, this.posed) : this.source;
  }

  getLocalRotation(pose: Pose, out: Quaternion): Quaternion {
    return this.joint >= 0 ? pose.getLocalRotation(this.joint, out) : out.copy(this.rotation);
  }

  /** In world space. */
  getMatrix(pose: Pose, out: Matrix4): Matrix4 {
    if (!this.parent) return pose.getMatrix(this.joint, out);
    const { position, scale } = this.source;
    return this.parent.getMatrix(pose, out).multiply(local.compose(position, this.rotation, scale));
  }

  setLocalRotation(pose: Pose, rotation: Quaternion): void {
    if (this.joint >= 0) pose.setLocalRotation(this.joint, rotation);
    if (this.rotation.equals(rotation)) return;
    this.rotation.copy(rotation);
    if (!this.carriesMesh) return;
    const copy = this.view.copyOf(this.source);
    copy.quaternion.copy(rotation);
    copy.updateMatrix();
  }
}

const known = /* @__PURE__ */ new WeakMap<CharacterView, Map<Object3D, ModelNode>>();

function find(view: CharacterView, rig: Rig, source: Object3D): ModelNode {
  const nodes = known.get(view) ?? new Map<Object3D, ModelNode>();
  known.set(view, nodes);
  if (!nodes.has(source)) nodes.set(source, new ModelNode(view, rig, source));
  return nodes.get(source)!;
}

/** A character's own for a node of its asset. Springs and constraints share it, so each sees the other's work. */
export const modelNodeOf = ({ characterView, character }: Character, source: Object3D): ModelNode =>
  find(characterView!, character.rig, source);
