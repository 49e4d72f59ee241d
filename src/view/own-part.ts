import { Color, Matrix4, Sphere, type Frustum, type Material, type Mesh, type Object3D } from 'three';
import { asksMeshes, steerCulling } from '../compat/three-culling.js';
import { createTinted } from './material-variant.js';
import type { MeshSet } from './mesh-set.js';

type Materials = Material | Material[];

type OwnMesh = Mesh & { part: OwnPart | undefined; wantsCulling: boolean };

/** For `frustumCulled`. A renderer must always ask a mesh of a crowd, which it is not to draw a second time. */
export const CULLED: PropertyDescriptor & ThisType<OwnMesh> = {
  get(): boolean {
    const { part } = this;
    const isCulled = this.wantsCulling || part?.host.group !== undefined;
    if (isCulled && part && !asksMeshes()) steerCulling(this, (sphere) => part.chooseSphere(sphere));
    return isCulled;
  },
  set(wantsCulling: boolean): void {
    this.wantsCulling = wantsCulling;
  },
};

const WHITE = /* @__PURE__ */ new Color();
const loose = /* @__PURE__ */ new Sphere();
const toMesh = /* @__PURE__ */ new Matrix4();

/** One character's copy of a mesh. In a crowd it is only a handle, until it is made to differ from the asset's. */
export class OwnPart {
  /** The materials that it was made with, and the tinted variants of them that it may have instead. */
  private readonly given: Materials;
  private tinted: Materials | undefined;
  private readonly sharesMaterials: boolean;
  private readonly source: Mesh;

  constructor(
    readonly host: MeshSet,
    private readonly index: number,
    private readonly mesh: OwnMesh,
    private readonly copies: ReadonlyMap<Object3D, Object3D>,
  ) {
    this.source = host.plan.parts[index].source;
    this.given = copyOfList(mesh.material);
    this.sharesMaterials = areSame(this.given, this.source.material);
    mesh.part = this;
  }

  /** Whether its instance group is to draw it now. */
  get isDrawnByGroup(): boolean {
    const { model } = this.host;
    for (let node: Object3D | null = this.mesh; node !== model; node = node.parent) {
      if (!node?.visible) return false;
    }
    return this.isLikeAsset();
  }

  /** A renderer is about to cull it. Returns false if it is not to be drawn on its own, and else poses it. */
  prepareToDraw(frustum: Frustum): boolean {
    const { host } = this;
    if (!this.claimDraw()) return false;
    if (!host.view.detail.isDue) return true;
    if (this.hasLooseBounds() && !frustum.intersectsSphere(host.view.getLooseSphere(loose))) return false;
    host.view.refreshToDraw();
    return true;
  }

  /** The same for a renderer that gives no frustum: writes the sphere to cull it by, or returns false for its own. */
  chooseSphere(sphere: Sphere): boolean {
    const { host, mesh } = this;
    const isOwnDraw = this.claimDraw();
    if (!isOwnDraw || !mesh.wantsCulling) {
      sphere.radius = isOwnDraw ? Infinity : -Infinity;
      return true;
    }
    if (!host.view.detail.isDue) return false;
    // A skeleton poses itself if it is then drawn.
    const isLoose = this.hasLooseBounds() && !!host.plan.parts[this.index].skin;
    if (isLoose) host.view.getLooseSphere(sphere).applyMatrix4(toMesh.copy(mesh.matrixWorld).invert());
    else host.view.refreshToDraw();
    return isLoose;
  }

  applyTint(): void {
    const { mesh, given, host } = this;
    if (this.tinted || !areSame(mesh.material, given)) return;
    const tint = (material: Material): Material => createTinted(material, host) ?? material;
    this.tinted = Array.isArray(given) ? given.map(tint) : tint(given);
    mesh.material = copyOfList(this.tinted);
  }

  removeTint(): void {
    const { mesh, given, tinted } = this;
    if (!tinted) return;
    if (areSame(mesh.material, tinted)) mesh.material = copyOfList(given);
    for (const material of [tinted].flat()) if (![given].flat().includes(material)) material.dispose();
    this.tinted = undefined;
  }

  /** Returns false if its group draws it, and else gives it the tint that the group would have. */
  private claimDraw(): boolean {
    const { host } = this;
    if (!host.group) return true;
    if (host.isInGroup && host.group.canDraw(this.index) && this.isLikeAsset()) return false;
    if (host.tint && !host.tint.equals(WHITE)) this.applyTint();
    return true;
  }

  /** Whether it can be culled with no new pose. */
  private hasLooseBounds(): boolean {
    return this.host.view.detail.isPosed && this.mesh.wantsCulling && this.isInModel();
  }

  private isLikeAsset(): boolean {
    const { mesh, source } = this;
    return (
      this.sharesMaterials &&
      (areSame(mesh.material, this.given) || areSame(mesh.material, this.tinted)) &&
      mesh.geometry === source.geometry &&
      mesh.layers.mask === source.layers.mask &&
      mesh.castShadow === source.castShadow &&
      mesh.receiveShadow === source.receiveShadow &&
      mesh.renderOrder === source.renderOrder &&
      !mesh.customDepthMaterial &&
      areSame(mesh.morphTargetInfluences, source.morphTargetInfluences) &&
      (this.host.plan.parts[this.index].skin ? this.isInModel() : this.isWhereAssetHasIt())
    );
  }

  private isInModel(): boolean {
    let node: Object3D | null = this.mesh;
    while (node && node !== this.host.model) node = node.parent;
    return node !== null;
  }

  private isWhereAssetHasIt(): boolean {
    const { rig } = this.host.plan;
    let own: Object3D = this.mesh;
    for (let source: Object3D = this.source; rig.jointOf(source) < 0; source = source.parent!) {
      const isInPlace =
        own.parent === this.copies.get(source.parent!) &&
        own.position.equals(source.position) &&
        own.quaternion.equals(source.quaternion) &&
        own.scale.equals(source.scale);
      if (!isInPlace) return false;
      own = own.parent!;
    }
    return true;
  }
}

function copyOfList(materials: Materials): Materials {
  return Array.isArray(materials) ? [...materials] : materials;
}

/** The same value, or lists of the same values. */
function areSame(a: unknown, b: unknown): boolean {
  if (!Array.isArray(a) || !Array.isArray(b)) return a === b;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return a.length === b.length;
}
