import { Matrix4, Sphere, Vector3, type SkinnedMesh } from 'three';
import { Block } from '../animation/kernel/block.js';
import { getKernel } from '../animation/kernel/kernel.js';
import type { Rig } from '../animation/rig/rig.js';
import { growSphere } from './spheres.js';

/** Room for clips that scale joints up a little. */
export const REACH_MARGIN = 1.1;

const corner = /* @__PURE__ */ new Vector3();
const own = /* @__PURE__ */ new Sphere();

/** How far a morph target can move any vertex, in the mesh's own units. */
function morphReach({ geometry }: SkinnedMesh): number {
  const [offset, base] = [new Vector3(), new Vector3()];
  let reach = 0;
  for (const target of geometry.morphAttributes.position ?? []) {
    for (let vertex = 0; vertex < target.count; vertex++) {
      offset.fromBufferAttribute(target, vertex);
      if (!geometry.morphTargetsRelative)
        offset.sub(base.fromBufferAttribute(geometry.attributes.position, vertex));
      reach = Math.max(reach, offset.length());
    }
  }
  return reach;
}

/** Matrices that follow some of a rig's joints, and the bounds of what they carry. Characters of the rig share it. */
export class Binding {
  /** No vertex is ever farther than this from the sphere around the joints. */
  reach = 0;
  /** Of the kernel's `BindingHeader`. */
  readonly address: number;
  private readonly blocks: Block[];

  constructor(
    protected readonly rig: Rig,
    readonly joints: readonly number[],
    readonly inverseBinds: readonly Matrix4[],
  ) {
    const lists = [
      Block.ofIntegers(joints),
      Block.ofFloats(inverseBinds.flatMap(({ elements }) => elements)),
    ];
    const header = Block.ofIntegers([joints.length, ...lists.map(({ address }) => address)]);
    this.address = header.address;
    this.blocks = [new Block(4), header, ...lists];
  }

  /** Writes to `address` the matrices of the pose whose hierarchy was last walked, and sets or grows `bounds`. */
  write(address: number, bounds: Sphere, grows: boolean): void {
    const found = this.blocks[0];
    getKernel().skin(this.address, this.rig.stack.modelsAddress, address, found.address);
    this.readBounds(found.floats, 0, bounds, grows);
  }

  /** Sets or grows `bounds` by the sphere round its joints, which the kernel wrote at `at`. */
  readBounds(floats: Float32Array, at: number, bounds: Sphere, grows: boolean): void {
    const sphere = grows ? own : bounds;
    sphere.center.fromArray(floats, at);
    sphere.radius = floats[at + 3] + this.reach;
    if (grows) growSphere(bounds, own);
  }
}

/** One way of binding skinned meshes to a rig's joints. */
export class Skin extends Binding {
  /** Whether its joints turn the mesh inside out, as an armature with a scale of -1 does. */
  readonly isMirrored: boolean;

  constructor(
    rig: Rig,
    joints: readonly number[],
    readonly boneInverses: Matrix4[],
    private readonly bindMatrix: Matrix4,
  ) {
    super(
      rig,
      joints,
      boneInverses.map((inverse) => inverse.clone().multiply(bindMatrix)),
    );
    const mirrored = joints.filter(
      (joint, bone) => rig.restMatrices[joint].determinant() * this.inverseBinds[bone].determinant() < 0,
    );
    this.isMirrored = mirrored.length > joints.length / 2;
  }

  binds(joints: readonly number[], boneInverses: readonly Matrix4[], bindMatrix: Matrix4): boolean {
    return (
      bindMatrix.equals(this.bindMatrix) &&
      joints.length === this.joints.length &&
      joints.every(
        (joint, bone) => joint === this.joints[bone] && boneInverses[bone].equals(this.boneInverses[bone]),
      )
    );
  }

  /** Widens `reach` to hold a mesh. A vertex stays within the weighted mean of its distances from its joints. */
  include(mesh: SkinnedMesh): void {
    const { position, skinIndex, skinWeight } = mesh.geometry.attributes;
    if (!position || !skinIndex || !skinWeight) return;
    const fromJoint = this.joints.map((joint, bone) =>
      new Matrix4().copy(this.rig.restMatrices[joint]).setPosition(0, 0, 0).multiply(this.inverseBinds[bone]),
    );
    const morphs = morphReach(mesh) * Math.max(...fromJoint.map((matrix) => matrix.getMaxScaleOnAxis()));
    for (let vertex = 0; vertex < position.count; vertex++) {
      let distance = morphs;
      for (let slot = 0; slot < 4; slot++) {
        const weight = skinWeight.getComponent(vertex, slot);
        const matrix = fromJoint[skinIndex.getComponent(vertex, slot)] as Matrix4 | undefined;
        if (weight > 0 && matrix)
          distance += weight * corner.fromBufferAttribute(position, vertex).applyMatrix4(matrix).length();
      }
      this.reach = Math.max(this.reach, distance * REACH_MARGIN);
    }
  }
}

/** A skinned mesh, and how it hangs on a rig. */
export interface BoundMesh {
  /** Its geometry, materials and `bindMatrix` are used, and its own skeleton is not. */
  readonly mesh: SkinnedMesh;
  /** For each bone that its vertices name, the index of a joint of the rig. */
  readonly joints: readonly number[];
  /** For each of those, from the mesh's bind space to the joint's. */
  readonly boneInverses: Matrix4[];
}

/** The skin of each mesh. Meshes that are bound alike share one. */
export function createSkins(rig: Rig, meshes: readonly BoundMesh[]): Map<SkinnedMesh, Skin> {
  const skins = new Map<SkinnedMesh, Skin>();
  for (const { mesh, joints, boneInverses } of meshes) {
    const shared = [...skins.values()].find((other) => other.binds(joints, boneInverses, mesh.bindMatrix));
    const skin = shared ?? new Skin(rig, joints, boneInverses, mesh.bindMatrix);
    skin.include(mesh);
    skins.set(mesh, skin);
  }
  return skins;
}

const skinsOfRig = new WeakMap<Rig, Map<SkinnedMesh, Skin>>();

/** The skin of each skinned mesh in the rig's model. */
export function skinsOf(rig: Rig): Map<SkinnedMesh, Skin> {
  const known = skinsOfRig.get(rig);
  if (known) return known;
  const meshes: BoundMesh[] = [];
  rig.nodes[0].traverse((node) => {
    const mesh = node as SkinnedMesh;
    if (!mesh.isSkinnedMesh || !mesh.skeleton?.bones.length) return;
    const joints = mesh.skeleton.bones.map((bone) => rig.jointOf(bone));
    if (joints.includes(-1))
      throw new Error(
        `${rig.name}: mesh "${mesh.name}" has bones outside the model. Give an object that holds both.`,
      );
    meshes.push({ mesh, joints, boneInverses: mesh.skeleton.boneInverses });
  });
  const skins = createSkins(rig, meshes);
  skinsOfRig.set(rig, skins);
  return skins;
}
