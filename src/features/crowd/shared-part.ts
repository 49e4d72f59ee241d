import { Box3, Matrix4, Sphere, type Material, type Mesh, type Object3D } from 'three';
import { findJointOffset, type ModelPart, type Rig } from '../../core/index.js';

/** Keeps the mesh that draws one part for a whole crowd like the asset's own. */
export class SharedPart {
  /** False for what members must draw by themselves: a custom shader, or a mirrored mesh, whose faces wind back. */
  canDraw = true;
  /** From a rigid mesh's space to its joint's. */
  readonly offset = new Matrix4();
  readonly ownMaterials: Set<Material> = new Set();
  /** What it draws each material with. */
  private readonly variants = new Map<Material, Material>();
  private readonly materialList: Material[] = [];

  constructor(
    private readonly mesh: Mesh,
    private readonly rig: Rig,
    private readonly part: ModelPart,
    private readonly accepts: (material: Material) => boolean,
    private readonly createVariant: (source: Material) => Material,
  ) {
    mesh.matrixAutoUpdate = mesh.matrixWorldAutoUpdate = false;
    // Rays hit each member's own meshes, and those have the bounds.
    Object.assign(mesh, { boundingBox: new Box3(), boundingSphere: new Sphere(), count: 0, raycast() {} });
  }

  get isVisibleInAsset(): boolean {
    const top = this.rig.nodes[0];
    for (let node: Object3D | null = this.part.source; node; node = node === top ? null : node.parent) {
      if (!node.visible && !('isBone' in node)) return false;
    }
    return true;
  }

  /** Takes up whatever has been changed on the asset's mesh. */
  followAsset(): void {
    const { mesh, rig, offset } = this;
    const { source, isSkinned, isSkinMirrored } = this.part;
    const joint = isSkinned ? -1 : findJointOffset(rig, source, offset);
    this.canDraw = joint < 0 ? !isSkinMirrored : isMirrored(offset) === isMirrored(rig.restMatrices[joint]);
    if (Array.isArray(source.material)) {
      const { materialList } = this;
      materialList.length = source.material.length;
      for (let at = 0; at < materialList.length; at++) materialList[at] = this.adopt(source.material[at]);
      mesh.material = materialList;
    } else {
      mesh.material = this.adopt(source.material);
    }
    mesh.visible = this.canDraw;
    mesh.frustumCulled = false;
    mesh.geometry = source.geometry;
    mesh.morphTargetInfluences = source.morphTargetInfluences;
    mesh.layers.mask = source.layers.mask;
    mesh.castShadow = source.castShadow;
    mesh.receiveShadow = source.receiveShadow;
    mesh.renderOrder = source.renderOrder;
  }

  variantOf(source: Material): Material {
    let variant = this.variants.get(source);
    if (!variant) {
      this.variants.set(source, (variant = this.createVariant(source)));
      this.ownMaterials.add(variant);
    }
    return variant;
  }

  dispose(): void {
    for (const material of this.ownMaterials) material.dispose();
    // Not every version of three gives a mesh `dispose`.
    this.mesh.dispatchEvent({ type: 'dispose' } as never);
  }

  private adopt(material: Material): Material {
    if (!material) return material;
    if (this.accepts(material)) return this.variantOf(material);
    this.canDraw = false;
    return material;
  }
}

export function isMirrored({ elements: m }: Matrix4): boolean {
  const determinant =
    m[0] * (m[5] * m[10] - m[6] * m[9]) -
    m[4] * (m[1] * m[10] - m[2] * m[9]) +
    m[8] * (m[1] * m[6] - m[2] * m[5]);
  return determinant < 0;
}
