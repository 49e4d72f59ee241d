import { Mesh, type Camera, type Material, type Scene } from 'three';
import type { WebGPURenderer } from 'three/webgpu';
import type { ModelPart } from '../../../core/index.js';
import type { Crowd } from '../crowd.js';
import { MatrixGrid } from '../matrix-grid.js';
import { SharedPart } from '../shared-part.js';
import { MemberNodes } from './member-nodes.js';

const hasNodes = (material: Material): boolean => !('isShaderMaterial' in material);

/** Draws one mesh of a model for all the members of a crowd, in one call for each pass of a `WebGPURenderer`. */
export class NodeBatch extends Mesh {
  readonly shared: SharedPart;
  private readonly nodes: MemberNodes;
  private readonly placeholders = [0, 1].map(() => new MatrixGrid(1).createTexture());
  /** Of the passes that are drawing it. A shadow is drawn in the middle of the first mesh that receives it. */
  private readonly cameras: Camera[] = [];

  constructor(
    private readonly crowd: Crowd,
    private readonly index: number,
    part: ModelPart,
  ) {
    super(part.source.geometry, part.source.material);
    const createVariant = (source: Material): Material => this.nodes.createMaterial(source);
    this.shared = new SharedPart(this, crowd.layout.rig, part, hasNodes, createVariant);
    const { placeholders } = this;
    this.addEventListener('dispose' as 'added', () => placeholders.forEach((texture) => texture.dispose()));
    this.nodes = new MemberNodes(part, this.shared.offset, placeholders);
    this.shared.followAsset();
  }

  override onBeforeRender(renderer: object, _scene: Scene, camera: Camera): void {
    this.cameras.push(camera);
    this.prepare(renderer, camera);
  }

  override onAfterRender(renderer: object): void {
    this.cameras.pop();
    this.prepare(renderer, this.cameras.at(-1));
  }

  /** Between draws it has no instances, so that nothing that walks the scene takes it for geometry. */
  private prepare(renderer: object, camera: Camera | undefined): void {
    const { crowd, nodes } = this;
    this.count = 0;
    if (!camera || !crowd.accepts(renderer)) return;
    const list = crowd.listFor(camera);
    list.cull(renderer, (renderer as WebGPURenderer).info.calls, camera);
    this.count = list.select(this.index, this.shared.isVisibleInAsset);
    // three binds a list even to draw nothing, and the last one may have been freed.
    nodes.list.value = this.count > 0 ? list.texture! : this.placeholders[0];
    nodes.poses.value = crowd.poses.getTexture();
  }
}
