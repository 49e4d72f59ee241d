import { Sphere, type Color, type Object3D } from 'three';
import type { Block } from '../animation/kernel/block.js';
import type { CharacterView } from './character-view.js';
import type { Instance, InstanceGroup, MatrixBuffer } from './instancing.js';
import type { ModelCopy } from './model-copy.js';
import type { ModelPlan } from './model-plan.js';
import { OwnPart } from './own-part.js';
import { PosedMesh } from './posed-mesh.js';
import { PosedSkeleton } from './posed-skeleton.js';
import type { Presenter } from './presenter.js';
import type { RigidMesh } from './rigid-mesh.js';
import type { Binding } from './skin.js';
import { moveSphere } from './spheres.js';

const MATRIX_BYTES = 64;
const sphere = /* @__PURE__ */ new Sphere();

/** The meshes of a character's model, or of one outfit. They draw themselves, or an instance group draws them. */
export class MeshSet implements Instance {
  /** Round the last pose, in model space. */
  readonly bounds = new Sphere();
  group: InstanceGroup | undefined;
  slot = -1;
  /** One for each of the plan's parts, once they are built. */
  meshes: (PosedMesh | RigidMesh)[] | undefined;
  /** One for each mesh, while the character is shown. */
  private parts: OwnPart[] = [];
  private skeletons: PosedSkeleton[] = [];
  /** Of each skeleton's matrices, once it has posed them. */
  private addresses: number[] | undefined;

  constructor(
    readonly view: CharacterView,
    readonly plan: ModelPlan,
    private readonly presenter: Presenter,
  ) {}

  get model(): Object3D {
    return this.view.model;
  }

  get isHidden(): boolean {
    return this.view.root.isHidden;
  }

  get tint(): Color | undefined {
    return this.view.tint;
  }

  get version(): number {
    return this.view.version;
  }

  get sharesSkeletons(): boolean {
    return this.view.nodes!.sharesSkeletons;
  }

  get hasOwnMeshes(): boolean {
    return this.meshes !== undefined;
  }

  /** Whether a group can draw it where it now is. */
  get isInGroup(): boolean {
    return this.group?.holds(this) ?? false;
  }

  sharesPart(part: number): boolean {
    return this.parts[part].isDrawnByGroup;
  }

  build(): void {
    this.view.build();
  }

  isInSight(test: (bounds: Sphere) => boolean): boolean {
    const { view } = this;
    // The bounds of an old pose say little of the next.
    if (view.detail.isDue && view.detail.isPosed && !test(view.getLooseSphere(sphere))) return false;
    view.refreshToDraw();
    return test(moveSphere(this.bounds, view.model.matrixWorld, sphere));
  }

  writeMatrices(buffer: MatrixBuffer, firstMatrix: number): void {
    const { bindings } = this.plan;
    let address = (buffer as Block).address + firstMatrix * MATRIX_BYTES;
    for (let index = 0; index < bindings.length; index++) {
      this.write(bindings[index], address, index > 0);
      address += bindings[index].joints.length * MATRIX_BYTES;
    }
  }

  /** Takes the pose whose hierarchy was last walked. */
  takePose(): void {
    const { group, plan } = this;
    if (group) return group.takePose(this);
    const addresses = (this.addresses ??= this.skeletons.map(({ matrices }) => matrices.address));
    for (let index = 0; index < addresses.length; index++)
      this.write(plan.skins[index], addresses[index], index > 0);
  }

  fill(skeleton: PosedSkeleton): void {
    const { group, view } = this;
    view.refreshToDraw();
    if (!group || skeleton.version === view.version) return;
    skeleton.version = view.version;
    const { skin } = skeleton;
    group.readMatrices(this, this.plan.firstMatrixOf(skin), skin.joints.length, skeleton.matrices.floats);
  }

  /** Returns whether that was a change, after which it must be posed again. */
  setInstanced(isInstanced: boolean): boolean {
    if (isInstanced === (this.group !== undefined)) return false;
    if (this.group) this.presenter.leaveGroup(this);
    this.group = isInstanced ? this.presenter.joinGroup(this) : undefined;
    return true;
  }

  /** Makes the character's own meshes, among the nodes of its model. */
  createMeshes(nodes: ModelCopy): void {
    const { parts, skins } = this.plan;
    this.skeletons = skins.map((skin) => new PosedSkeleton(skin, this, () => nodes.bonesOf(skin.joints)));
    this.addresses = undefined;
    this.meshes = parts.map(({ source, skin }) => {
      const mesh = this.plan.isOutfit
        ? nodes.addSkinnedMesh(source)
        : (nodes.copyOf(source) as PosedMesh | RigidMesh);
      if (mesh instanceof PosedMesh)
        mesh.drawIn(this.model, this.skeletons[skins.indexOf(skin!)], this.bounds);
      return mesh;
    });
  }

  /** Takes the materials that are this character's alone. `dispose` gives them up. */
  dress(nodes: ModelCopy): void {
    this.parts = this.meshes!.map((mesh, index) => new OwnPart(this, index, mesh, nodes.copies));
  }

  applyTint(): void {
    for (const part of this.parts) {
      if (!this.tint) part.removeTint();
      else if (!this.group) part.applyTint();
    }
  }

  /** Frees what is this character's alone. Geometry and shared materials are not. */
  dispose(): void {
    for (const part of this.parts.splice(0)) part.removeTint();
    for (const skeleton of this.skeletons) skeleton.dispose();
    for (const mesh of this.plan.isOutfit ? (this.meshes ?? []) : []) mesh.dispose?.();
    this.setInstanced(false);
  }

  private write(binding: Binding, address: number, grows: boolean): void {
    const { batch } = this.presenter;
    if (batch?.isOpen) batch.addSkin(binding, address, this.bounds);
    else binding.write(address, this.bounds, grows);
  }
}
