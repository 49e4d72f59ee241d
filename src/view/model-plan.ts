import { Matrix4, Mesh, Sphere, type Object3D, type SkinnedMesh } from 'three';
import type { Rig } from '../animation/rig/rig.js';
import { isBone } from '../common/is-bone.js';
import type { ModelLayout, ModelPart } from './instancing.js';
import { Binding, createSkins, REACH_MARGIN, skinsOf, type BoundMesh, type Skin } from './skin.js';

/** How far a pose may take a vertex beyond its distance from the feet at rest, in heights of the character. */
const POSE_ROOM = 0.4;

export const isGroup = ({ type }: Object3D): boolean => type === 'Group' || type === 'Object3D';
export const isRigidMesh = (node: Object3D): node is Mesh => node.constructor === Mesh;

interface Part extends ModelPart {
  readonly skin: Skin | undefined;
}

/** Writes to `out` the matrix from a node's own space to that of the joint that it moves with. Returns that joint. */
export function findJointOffset(rig: Rig, mesh: Object3D, out: Matrix4): number {
  out.identity();
  let node = mesh;
  for (; rig.jointOf(node) < 0 && node.parent; node = node.parent) {
    if (node.matrixAutoUpdate) node.updateMatrix();
    out.premultiply(node.matrix);
  }
  return rig.jointOf(node);
}

/** What there is to draw in a rig's model or in an outfit for it, and the matrices that a character needs for it. */
export class ModelPlan implements ModelLayout {
  readonly parts: Part[] = [];
  /** What is more than a transform and is no part: lights, cameras, lines and points. */
  readonly others: Object3D[] = [];
  readonly skins: Skin[];
  /** The skins, and then the joints of rigid meshes. Their matrices follow each other in this order. */
  readonly bindings: Binding[];
  readonly matrixCount: number;
  /** Of a sphere round the feet that holds any ordinary pose. */
  readonly looseRadius: number;

  readonly isOutfit: boolean;

  constructor(
    readonly rig: Rig,
    outfit?: readonly BoundMesh[],
  ) {
    this.isOutfit = outfit !== undefined;
    const skinOfMesh = outfit ? createSkins(rig, outfit) : skinsOf(rig);
    this.skins = [...new Set(skinOfMesh.values())];
    this.bindings = [...this.skins];
    const rigid: Mesh[] = [];
    const sort = (node: Object3D): void => {
      const source = node as SkinnedMesh;
      const skin = skinOfMesh.get(source);
      if (skin)
        this.parts.push({
          source,
          skin,
          isSkinned: true,
          isSkinMirrored: skin.isMirrored,
          firstMatrix: this.firstMatrixOf(skin),
        });
      else if (isRigidMesh(node)) rigid.push(node);
      else if (!isBone(node) && !isGroup(node)) this.others.push(node);
    };
    if (outfit) for (const { mesh } of outfit) sort(mesh);
    else rig.nodes[0].traverse(sort);
    if (rigid.length > 0) this.bindRigid(rigid);
    this.matrixCount = this.bindings.reduce((sum, { joints }) => sum + joints.length, 0);
    const extents = this.bindings.flatMap(({ joints, reach }) =>
      joints.map((joint) => rig.restPosition(joint).length() + reach),
    );
    this.looseRadius = Math.max(rig.height, ...extents) + POSE_ROOM * rig.height;
  }

  firstMatrixOf(binding: Binding): number {
    let first = 0;
    for (let index = 0; this.bindings[index] !== binding; index++)
      first += this.bindings[index].joints.length;
    return first;
  }

  private bindRigid(meshes: Mesh[]): void {
    const { rig } = this;
    const offset = new Matrix4();
    const joints = [...new Set(meshes.map((mesh) => findJointOffset(rig, mesh, offset)))];
    const identities = joints.map(() => new Matrix4());
    const binding = new Binding(rig, joints, identities);
    this.bindings.push(binding);
    for (const source of meshes) {
      const joint = findJointOffset(rig, source, offset);
      if (!source.geometry.boundingSphere) source.geometry.computeBoundingSphere();
      const { center, radius } = new Sphere().copy(source.geometry.boundingSphere!).applyMatrix4(offset);
      const reach = (center.length() + radius) * rig.restMatrices[joint].getMaxScaleOnAxis();
      binding.reach = Math.max(binding.reach, reach * REACH_MARGIN);
      const firstMatrix = this.firstMatrixOf(binding) + joints.indexOf(joint);
      this.parts.push({ source, skin: undefined, isSkinned: false, firstMatrix });
    }
  }
}

const plans = /* @__PURE__ */ new WeakMap<Rig, ModelPlan>();

export function planOf(rig: Rig): ModelPlan {
  if (!plans.has(rig)) plans.set(rig, new ModelPlan(rig));
  return plans.get(rig)!;
}

const outfitPlans = /* @__PURE__ */ new WeakMap<readonly BoundMesh[], ModelPlan>();

export function planOfOutfit(rig: Rig, meshes: readonly BoundMesh[]): ModelPlan {
  if (outfitPlans.get(meshes)?.rig !== rig) outfitPlans.set(meshes, new ModelPlan(rig, meshes));
  return outfitPlans.get(meshes)!;
}
