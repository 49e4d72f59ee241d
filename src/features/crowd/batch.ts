import {
  Bone,
  InstancedBufferAttribute,
  InstancedMesh,
  Matrix4,
  MeshDepthMaterial,
  MeshDistanceMaterial,
  RGBADepthPacking,
  Skeleton,
  type BufferGeometry,
  type Camera,
  type Material,
  type Object3D,
  type Scene,
  type WebGLRenderer,
} from 'three';
import type { ModelPart } from '../../core/index.js';
import { createCrowdMaterial, type CrowdUniforms } from './crowd-shader.js';
import type { Backend, Crowd } from './crowd.js';
import { SharedPart } from './shared-part.js';

type GeometryGroup = Parameters<Object3D['onBeforeRender']>[5];

const isStock = (material: Material): boolean =>
  !('isShaderMaterial' in material || 'isNodeMaterial' in material);

export const webglBackend: Backend = {
  createBatch: (crowd, index, part) => new Batch(crowd, index, part),
  largestTexture: (renderer) =>
    'isWebGLRenderer' in renderer ? (renderer as unknown as WebGLRenderer).capabilities.maxTextureSize : 0,
  refusal:
    "WebGPURenderer needs a plug-in. Give createSimulation { plugins: [webgpuCrowds] }, from 'surefoot/webgpu'",
};

/** Draws one mesh of a model for all the members of a crowd, in one call for each pass. */
class Batch extends InstancedMesh<BufferGeometry, Material | Material[]> {
  readonly shared: SharedPart;
  private readonly uniforms: CrowdUniforms;
  private readonly skeleton: Skeleton | undefined;
  /** Which maps the last shadow was cut out or displaced by, as bits. */
  private shadowMaps = 0;

  constructor(
    private readonly crowd: Crowd,
    private readonly index: number,
    part: ModelPart,
  ) {
    // The shader reads neither attribute. They only switch three's instancing on.
    super(part.source.geometry, part.source.material, 1);
    this.instanceColor = new InstancedBufferAttribute(new Float32Array(3), 3);
    const createVariant = (source: Material): Material => createCrowdMaterial(source, this.uniforms);
    const shared = (this.shared = new SharedPart(this, crowd.layout.rig, part, isStock, createVariant));
    this.uniforms = {
      crowdList: { value: undefined },
      crowdPoses: { value: undefined },
      crowdFirstMatrix: { value: part.firstMatrix },
      crowdOffset: { value: shared.offset },
    };
    // An older three reads a shadow's depth from its colour.
    this.customDepthMaterial = shared.variantOf(new MeshDepthMaterial({ depthPacking: RGBADepthPacking }));
    this.customDistanceMaterial = shared.variantOf(new MeshDistanceMaterial());
    if (part.isSkinned) {
      this.skeleton = Object.assign(new Skeleton([new Bone()]), { update(): void {} });
      Object.assign(this, {
        isSkinnedMesh: true,
        bindMatrix: new Matrix4(),
        bindMatrixInverse: new Matrix4(),
      });
    }
    shared.followAsset();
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
    if (this.count === 0 || this.shared.ownMaterials.has(material)) return;
    // A scene's `overrideMaterial`, as in an ambient occlusion pass, knows nothing of crowds.
    const variant = this.shared.variantOf(material);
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

  private prepare(renderer: WebGLRenderer, camera: Camera): void {
    const { crowd, uniforms } = this;
    this.count = 0;
    if (!crowd.accepts(renderer)) return;
    const list = crowd.listFor(crowd);
    list.cull(renderer, renderer.info.render.frame, camera);
    this.count = list.select(this.index, this.shared.isVisibleInAsset);
    uniforms.crowdList.value = list.texture;
    const poses = (uniforms.crowdPoses.value = crowd.poses.getTexture());
    if (this.skeleton) this.skeleton.boneTexture = poses;
    this.matrixWorld.makeTranslation(list.origin);
    this.modelViewMatrix.multiplyMatrices(camera.matrixWorldInverse, this.matrixWorld);
  }
}
