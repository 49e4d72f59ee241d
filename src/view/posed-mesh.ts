import {
  AttachedBindMode,
  DetachedBindMode,
  Matrix4,
  SkinnedMesh,
  Sphere,
  Vector4,
  type Box3,
  type Frustum,
  type Intersection,
  type Object3D,
  type Raycaster,
  type Vector3,
} from 'three';
import { stopSteering } from '../compat/three-culling.js';
import { reportHang, type LiveHost } from './live-nodes.js';
import { CULLED, type OwnPart } from './own-part.js';
import type { PosedSkeleton } from './posed-skeleton.js';

const MIRROR = /* @__PURE__ */ new Matrix4().makeScale(-1, 1, 1);

const skinMatrix = /* @__PURE__ */ new Matrix4();
const bound = /* @__PURE__ */ new Vector4();
const moved = /* @__PURE__ */ new Vector4();
const sum = /* @__PURE__ */ new Vector4();

/** A stock skinned mesh to a renderer, drawn from a `PosedSkeleton`. */
export class PosedMesh extends SkinnedMesh {
  host: LiveHost | undefined;
  part: OwnPart | undefined;
  declare wantsCulling: boolean;
  declare private ownInverse: Matrix4;
  declare private ownBox: Box3 | null;
  /** The version of the pose that `ownBox` was made for. */
  declare private boxVersion: number | undefined;

  static {
    Object.defineProperties(this.prototype, {
      frustumCulled: CULLED,
      bindMatrixInverse: {
        get(this: PosedMesh): Matrix4 {
          const { skeleton, ownInverse } = this;
          if ((skeleton as PosedSkeleton | undefined)?.isInWorld)
            return ownInverse.copy(this.matrixWorld).invert();
          return this.isMirrored ? ownInverse.copy(MIRROR) : ownInverse;
        },
        set(this: PosedMesh, inverse: Matrix4): void {
          this.ownInverse = inverse;
        },
      },
      // three keeps the first box that it works out, and rays would then miss whatever has left it.
      boundingBox: {
        get(this: PosedMesh): Box3 | null {
          this.host?.poser.refresh();
          return this.boxVersion === this.host?.poser.version ? this.ownBox : null;
        },
        set(this: PosedMesh, box: Box3 | null): void {
          this.ownBox = box;
          this.boxVersion = this.host?.poser.version;
        },
      },
    });
  }

  private get isMirrored(): boolean {
    return (this.skeleton as PosedSkeleton | undefined)?.skin?.isMirrored === true;
  }

  /** A copy is a stock mesh, which follows the bones of its skeleton as any other does. */
  override clone(recursive?: boolean): this {
    const copy = new SkinnedMesh().copy(this, recursive);
    // Asking for the bones tells the skeleton that it is shared.
    void this.skeleton.bones;
    return Object.assign(copy, {
      bindMode: AttachedBindMode,
      frustumCulled: this.wantsCulling,
      matrixAutoUpdate: true,
      matrixWorldAutoUpdate: true,
      boundingBox: null,
      boundingSphere: null,
    }) as unknown as this;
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
    if (!this.isMirrored) return;
    // A renderer reverses the winding only for a mirrored world matrix, so its own space is a mirror of the model's.
    const [world, sphere] = [new Matrix4(), new Sphere()];
    Object.defineProperties(this, {
      matrixWorld: { get: () => world.multiplyMatrices(model.matrixWorld, MIRROR) },
      boundingSphere: { get: () => sphere.copy(bounds).applyMatrix4(MIRROR), set: () => {} },
    });
  }

  override intersectsFrustum(frustum: Frustum): boolean {
    if (this.part?.prepareToDraw(frustum) === false) return false;
    return !this.wantsCulling || super.intersectsFrustum(frustum);
  }

  override raycast(raycaster: Raycaster, hits: Intersection[]): void {
    this.host?.poser.refresh();
    stopSteering();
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
    target.set(this.isMirrored ? -sum.x : sum.x, sum.y, sum.z, w);
    return target;
  }
}
