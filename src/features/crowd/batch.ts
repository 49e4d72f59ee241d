import {
  Bone,
  Box3,
  InstancedBufferAttribute,
  InstancedMesh,
  Matrix4,
  MeshDepthMaterial,
  MeshDistanceMaterial,
  Skeleton,
  Sphere,
  type BufferGeometry,
  type Camera,
  type Material,
  type Object3D,
  type Scene,
  type WebGLRenderer,
} from 'three';
import { findJointOffset, type ModelPart } from '../../core/index.js';
import { createCrowdMaterial, type CrowdUniforms } from './crowd-shader.js';
import type { Crowd } from './crowd.js';

type GeometryGroup = Parameters<Object3D['onBeforeRender']>[5];

const isCustomShader = (material: Material): boolean =>
  'isShaderMaterial' in material || 'isNodeMaterial' in material;

/** Draws one mesh of a model for all the members of a crowd, in one call for each pass. */
export class Batch extends InstancedMesh<BufferGeometry, Material | Material[]> {
  /** False for what members must draw by themselves: a custom shader, or a mirrored mesh, whose faces wind back. */
  canDraw = true;
  private readonly uniforms: CrowdUniforms;
  /** What it draws each material with. */
  private readonly variants = new Map<Material, Material>();
  private readonly ownMaterials = new Set<Material>();
  private readonly materialList: Material[] = [];
  private readonly skeleton: Skeleton | undefined;
  /** Which maps the last shadow was cut out or displaced by, as bits. */
  private shadowMaps = 0;

  constructor(
    private readonly crowd: Crowd,
    private readonly index: number,
    private readonly part: ModelPart,
  ) {
    // The shader reads neither attribute. They only switch three's instancing on.
    super(part.source.geometry, part.source.material, 1);
    this.instanceColor = new InstancedBufferAttribute(new Float32Array(3), 3);
    this.count = 0;
    this.matrixAutoUpdate = this.matrixWorldAutoUpdate = false;
    this.boundingBox = new Box3();
    this.boundingSphere = new Sphere();
    this.uniforms = {
      crowdList: { value: undefined },
      crowdPoses: { value: undefined },
      crowdFirstMatrix: { value: part.firstMatrix },
      crowdOffset: { value: new Matrix4() },
    };
    this.customDepthMaterial = this.variantOf(new MeshDepthMaterial());
    this.customDistanceMaterial = this.variantOf(new MeshDistanceMaterial());
    if (part.isSkinned) {
      this.skeleton = Object.assign(new Skeleton([new Bone()]), { update(): void {} });
      Object.assign(this, {
        isSkinnedMesh: true,
        bindMatrix: new Matrix4(),
        bindMatrixInverse: new Matrix4(),
      });
    }
    this.followAsset();
  }

  /** Takes up whatever has been changed on the asset's mesh. */
  followAsset(): void {
    const { source, isSkinned } = this.part;
    const offset = this.uniforms.crowdOffset.value;
    const { rig } = this.crowd.layout;
    const joint = isSkinned ? -1 : findJointOffset(rig, source, offset);
    this.canDraw =
      joint < 0 ? !this.part.isSkinMirrored : isMirrored(offset) === isMirrored(rig.restMatrices[joint]);
    if (Array.isArray(source.material)) {
      const { materialList } = this;
      materialList.length = source.material.length;
      for (let at = 0; at < materialList.length; at++) materialList[at] = this.adopt(source.material[at]);
      this.material = materialList;
    } else {
      this.material = this.adopt(source.material);
    }
    this.visible = this.canDraw;
    this.frustumCulled = false;
    this.geometry = source.geometry;
    this.morphTargetInfluences = source.morphTargetInfluences;
    this.layers.mask = source.layers.mask;
    this.castShadow = source.castShadow;
    this.receiveShadow = source.receiveShadow;
    this.renderOrder = source.renderOrder;
  }

  override onBeforeRender(
    renderer: WebGLRenderer,
    scene: Scene,
    camera: Camera,
    geometry: BufferGeometry,
    material: Material,
    group: GeometryGroup,
  ): void {
    this.prepare(renderer, camera);
    if (this.count === 0 || this.ownMaterials.has(material)) return;
    // A scene's `overrideMaterial`, as in an ambient occlusion pass, knows nothing of crowds.
    const variant = this.variantOf(material);
    this.normalMatrix.getNormalMatrix(this.modelViewMatrix);
    renderer.renderBufferDirect(camera, scene, geometry, variant, this, group as never);
    this.count = 0;
  }

  override onBeforeShadow(
    renderer: WebGLRenderer,
    _object: unknown,
    _camera: Camera,
    shadowCamera: Camera,
    _geometry: BufferGeometry,
    material: Material,
  ): void {
    this.prepare(renderer, shadowCamera);
    // three copies the maps to the shadow's material, but does not see that its shader must change.
    const { map, alphaMap, displacementMap } = material as MeshDepthMaterial;
    const maps = (map ? 1 : 0) | (alphaMap ? 2 : 0) | (displacementMap ? 4 : 0);
    if (maps === this.shadowMaps) return;
    this.shadowMaps = maps;
    this.customDepthMaterial!.needsUpdate = this.customDistanceMaterial!.needsUpdate = true;
  }

  /** Between draws it has no instances, so that nothing that walks the scene takes it for geometry. */
  override onAfterRender(): void {
    this.count = 0;
  }

  override onAfterShadow(): void {
    this.count = 0;
  }

  /** Rays hit each member's own meshes. */
  override raycast(): void {}

  override dispose(): this {
    for (const material of this.ownMaterials) material.dispose();
    super.dispose();
    return this;
  }

  private prepare(renderer: WebGLRenderer, camera: Camera): void {
    const { crowd, uniforms } = this;
    this.count = 0;
    if (!crowd.accepts(renderer)) return;
    const { list } = crowd;
    list.cull(renderer, camera);
    this.count = list.select(this.index, this.isVisibleInAsset());
    uniforms.crowdList.value = list.texture;
    const poses = (uniforms.crowdPoses.value = crowd.poses.getTexture());
    if (this.skeleton) this.skeleton.boneTexture = poses;
    this.matrixWorld.makeTranslation(list.origin);
    this.modelViewMatrix.multiplyMatrices(camera.matrixWorldInverse, this.matrixWorld);
  }

  private isVisibleInAsset(): boolean {
    const top = this.crowd.layout.rig.nodes[0];
    for (let node: Object3D | null = this.part.source; node; node = node === top ? null : node.parent) {
      if (!node.visible && !('isBone' in node)) return false;
    }
    return true;
  }

  private adopt(material: Material): Material {
    if (!material) return material;
    if (!isCustomShader(material)) return this.variantOf(material);
    this.canDraw = false;
    return material;
  }

  private variantOf(source: Material): Material {
    let variant = this.variants.get(source);
    if (!variant) {
      this.variants.set(source, (variant = createCrowdMaterial(source, this.uniforms)));
      this.ownMaterials.add(variant);
    }
    return variant;
  }
}

export function isMirrored({ elements: m }: Matrix4): boolean {
  const determinant =
    m[0] * (m[5] * m[10] - m[6] * m[9]) -
    m[4] * (m[1] * m[10] - m[2] * m[9]) +
    m[8] * (m[1] * m[6] - m[2] * m[5]);
  return determinant < 0;
}
