import { Mesh, type Frustum, type Intersection, type Raycaster } from 'three';
import { stopSteering } from '../compat/three-culling.js';
import { LIVE_WORLD, reportHang, type LiveHost } from './live-nodes.js';
import { CULLED, type OwnPart } from './own-part.js';

/** A mesh of a model that has no skin, such as a helmet. Its world matrix is worked out whenever it is read. */
export class RigidMesh extends Mesh {
  host: LiveHost | undefined;
  part: OwnPart | undefined;
  declare wantsCulling: boolean;

  static {
    Object.defineProperties(this.prototype, { matrixWorld: LIVE_WORLD, frustumCulled: CULLED });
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
