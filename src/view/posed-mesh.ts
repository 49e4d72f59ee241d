import {
  DetachedBindMode,
  Matrix4,
  SkinnedMesh,
  Vector4,
  type Frustum,
  type Intersection,
  type Object3D,
  type Raycaster,
  type Sphere,
  type Vector3,
} from 'three';
import { reportHang, type LiveHost } from './live-nodes.js';
import { CULLED, type OwnPart } from './own-part.js';
import type { PosedSkeleton } from './posed-skeleton.js';

const skinMatrix = /* @__PURE__ */ new Matrix4();
const bound = /* @__PURE__ */ new Vector4();
const moved = /* @__PURE__ */ new Vector4();
const sum = /* @__PURE__ */ new Vector4();

/** A stock skinned mesh to a renderer, drawn from a `PosedSkeleton`. */
export class PosedMesh extends SkinnedMesh {
  host: LiveHost | undefined;
  part: OwnPart | undefined;
  declare wantsCulling: boolean;

  static {
    Object.defineProperty(this.prototype, 'frustumCulled', CULLED);
  }

  override dispatchEvent(event: never): void {
    reportHang(this.host, this, event);
    super.dispatchEvent(event);
  }

  /** The skin matrices end in the space of `model`, so the mesh shares its world matrix and ignores its own place. */
  drawIn(model: Object3D, skeleton: PosedSkeleton, bounds: Sphere): void {
    this.bindMode = DetachedBindMode;
    this.bind(skeleton, new Matrix4());
    this.matrixWorld = model.matrixWorld;
    this.matrixAutoUpdate = this.matrixWorldAutoUpdate = false;
    this.boundingSphere = bounds;
    // Box3.setFromObject() computes this when it is missing, and the source's is in another space.
    this.boundingBox = null;
  }

  override intersectsFrustum(frustum: Frustum): boolean {
    if (this.part?.prepareToDraw(frustum) === false) return false;
    return !this.wantsCulling || super.intersectsFrustum(frustum);
  }

  override raycast(raycaster: Raycaster, hits: Intersection[]): void {
    this.host?.poser.refresh();
    super.raycast(raycaster, hits);
  }

  /** For raycasts and bounds. The stock one reads the bones, in world space. */
  override applyBoneTransform<Target extends Vector3 | Vector4>(vertex: number, target: Target): Target {
    const { skinIndex, skinWeight } = this.geometry.attributes;
    this.host?.poser.refresh();
    const matrices = (this.skeleton as PosedSkeleton).readMatrices();
    const w = 'w' in target ? target.w : 1;
    bound.set(target.x, target.y, target.z, w);
    sum.set(0, 0, 0, 0);
    for (let slot = 0; slot < 4; slot++) {
      const weight = skinWeight.getComponent(vertex, slot);
      if (weight === 0) continue;
      skinMatrix.fromArray(matrices, skinIndex.getComponent(vertex, slot) * 16);
      sum.addScaledVector(moved.copy(bound).applyMatrix4(skinMatrix), weight);
    }
    target.set(sum.x, sum.y, sum.z, w);
    return target;
  }
}
