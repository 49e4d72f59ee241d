// A knight may carry nine swords and shields, and a renderer asks for each one's world matrix several times a frame.
// Most are where the asset has them, so their offsets from their joints are worked out once, and shared.
import { Matrix4, type Object3D, type Quaternion, type Vector3 } from 'three';
import type { CharacterView } from './character-view.js';
import { LiveBone } from './live-nodes.js';
import type { RigidMesh } from './rigid-mesh.js';

/** Where the asset has a mesh that hangs straight from a bone. */
export class Mount {
  readonly position: Vector3;
  readonly quaternion: Quaternion;
  readonly scale: Vector3;
  readonly offset: Matrix4;

  constructor(
    { position, quaternion, scale }: Object3D,
    readonly joint: number,
  ) {
    this.position = position.clone();
    this.quaternion = quaternion.clone();
    this.scale = scale.clone();
    this.offset = new Matrix4().compose(position, quaternion, scale);
  }
}

const mounts = /* @__PURE__ */ new WeakMap<Object3D, Mount>();
const inModel = /* @__PURE__ */ new Matrix4();

function findMount(mesh: RigidMesh, view: CharacterView): Mount | undefined {
  const { parent } = mesh;
  const { parts, rig } = view.plan;
  const source = parts[view.body.meshes?.indexOf(mesh) ?? -1]?.source as Object3D | undefined;
  if (!source || !(parent instanceof LiveBone) || view.jointOf(parent) !== rig.jointOf(source.parent!))
    return undefined;
  if (!mounts.has(source)) mounts.set(source, new Mount(source, parent.joint));
  return parent.belongsTo(view) ? mounts.get(source) : undefined;
}

/** out = the affine matrix at `at` in `first`, times the affine matrix `second`. */
function placeAtJoint(
  first: Float32Array,
  at: number,
  { elements: second }: Matrix4,
  { elements: out }: Matrix4,
): void {
  for (let row = 0; row < 3; row++) {
    const x = first[at + row];
    const y = first[at + 4 + row];
    const z = first[at + 8 + row];
    out[row] = x * second[0] + y * second[1] + z * second[2];
    out[row + 4] = x * second[4] + y * second[5] + z * second[6];
    out[row + 8] = x * second[8] + y * second[9] + z * second[10];
    out[row + 12] = x * second[12] + y * second[13] + z * second[14] + first[at + 12 + row];
  }
}

/** Writes a mesh's world matrix, or returns false if it is not where the asset has it. */
export function placeOnMount(mesh: RigidMesh, view: CharacterView): boolean {
  if (mesh.parent !== mesh.mountedOn) {
    mesh.mountedOn = mesh.parent;
    mesh.mount = findMount(mesh, view);
    // The long way also brings its own matrix up to date.
    return false;
  }
  const { mount } = mesh;
  if (!mount) return false;
  const isInPlace =
    mesh.matrixAutoUpdate &&
    !mesh.pivot &&
    mount.position.equals(mesh.position) &&
    mount.quaternion.equals(mesh.quaternion) &&
    mount.scale.equals(mesh.scale);
  // One that the user or a clip moves stays on the long way.
  if (!isInPlace) {
    mesh.mount = undefined;
    return false;
  }
  placeAtJoint(view.readPose().matrices, mount.joint * 16, mount.offset, inModel);
  mesh.world.multiplyMatrices(view.model.matrixWorld, inModel);
  return true;
}
