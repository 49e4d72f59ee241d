import { Mesh, type Frustum, type Intersection, type Matrix4, type Object3D, type Raycaster } from 'three';
import { stopSteering } from '../compat/three-culling.js';
import { LIVE_WORLD, reportHang, worldOf, type LiveHost } from './live-nodes.js';
import { CULLED, type OwnPart } from './own-part.js';
import type { Mount } from './rigid-mounts.js';

/** A mesh of a model that has no skin, such as a helmet. Its world matrix is worked out whenever it is read. */
export class RigidMesh extends Mesh {
  host: LiveHost | undefined;
  part: OwnPart | undefined;
  /** For `placeOnMount`: its mount, if it is on it, and the parent that it had when that was looked up. */
  mount: Mount | undefined;
  mountedOn: Object3D | null | undefined;
  declare wantsCulling: boolean;
  declare world: Matrix4;

  static {
    Object.defineProperties(this.prototype, {
      matrixWorld: {
        ...LIVE_WORLD,
        get(this: RigidMesh): Matrix4 {
          return this.host?.poser.placeRigid(this) ? this.world : worldOf(this, this.world);
        },
      },
      frustumCulled: CULLED,
    });
  }

  override dispatchEvent(event: never): void {
    reportHang(this.host, this, event);
    super.dispatchEvent(event);
  }

  override updateWorldMatrix(updateParents: boolean, updateChildren: boolean, force?: boolean): boolean {
    this.host?.poser.refresh();
    return super.updateWorldMatrix(updateParents, updateChildren, force);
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
}
