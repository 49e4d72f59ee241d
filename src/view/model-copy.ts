import type { Bone, Object3D, SkinnedMesh, Sphere } from 'three';
import type { Rig } from '../animation/rig/rig.js';
import { LiveBone, LiveGroup, type LiveHost } from './live-nodes.js';
import { isBone, isGroup, isRigidMesh } from './model-plan.js';
import type { ModelRoot } from './model-root.js';
import { NodeWriter } from './node-view.js';
import { OwnPart, type PartHost } from './own-part.js';
import { PosedMesh } from './posed-mesh.js';
import { PosedSkeleton, type SkeletonHost } from './posed-skeleton.js';
import { RigidMesh } from './rigid-mesh.js';
import { skinsOf } from './skin.js';

/** One character's copy of its model's nodes. Bones are made only when they are first needed. */
export class ModelCopy implements LiveHost {
  /** One for each of the plan's skins. */
  readonly skeletons: PosedSkeleton[];
  /** One for each of the plan's parts, while the character is shown. */
  parts: OwnPart[] = [];
  /** For what clips animate other than bones, if there is any. */
  writer: NodeWriter | undefined;
  private readonly rig: Rig;
  private readonly copies = new Map<Object3D, Object3D>();

  constructor(readonly poser: PartHost & SkeletonHost & { readonly model: ModelRoot }) {
    this.rig = poser.plan.rig;
    this.skeletons = poser.plan.skins.map(
      (skin) =>
        new PosedSkeleton(skin, poser, () =>
          skin.source.skeleton.bones.map((bone) => this.copyOf(bone) as Bone),
        ),
    );
  }

  /** Makes every node that is drawn, inside the poser's model. Skinned meshes are culled by `bounds`. */
  fill(bounds: Sphere): void {
    const { model, plan } = this.poser;
    model.add(this.copy(this.rig.nodes[0]));
    for (const node of plan.others) this.copyOf(node);
    for (const { source, skin } of plan.parts) {
      const mesh = this.copyOf(source);
      if (skin) (mesh as PosedMesh).drawIn(model, this.skeletons[plan.skins.indexOf(skin)], bounds);
    }
  }

  /** Takes the materials that are this character's alone. `dispose` gives them up. */
  dress(): void {
    const { rig, poser } = this;
    const written = rig.transforms.filter(
      ({ node }) => !isBone(node) && !skinsOf(rig).has(node as SkinnedMesh),
    );
    if (written.length + rig.properties.length > 0)
      this.writer = new NodeWriter(rig, written, (node) => this.copyOf(node));
    this.parts = poser.plan.parts.map(
      ({ source }, index) => new OwnPart(poser, index, this.copyOf(source) as RigidMesh, this.copies),
    );
  }

  /** This character's own node for one of the model's. */
  copyOf(source: Object3D): Object3D {
    // Reading a bone's children makes them.
    if (!this.copies.has(source)) void this.copyOf(source.parent!).children;
    return this.copies.get(source)!;
  }

  grow(bone: LiveBone): void {
    for (const child of this.rig.nodes[bone.joint].children) bone.add(this.copy(child));
  }

  rehang(parent: Object3D, child: Object3D): void {
    const { model } = this.poser;
    const isHung = child.parent === parent;
    const isLive = [LiveBone, LiveGroup, PosedMesh, RigidMesh].some((type) => child instanceof type);
    if (!isLive) {
      const hanging = (model.hanging ?? []).filter((other) => other !== child).concat(isHung ? child : []);
      model.hanging = hanging.length > 0 ? hanging : undefined;
    }
    if (!isHung || (child instanceof LiveBone && !child.visible)) return;
    for (let above: Object3D | null = parent; above && above !== model; above = above.parent) {
      if (above instanceof LiveBone) above.visible = true;
    }
  }

  /** Frees what is this character's alone. Geometry, shared materials and attachments are not. */
  dispose(): void {
    for (const part of this.parts.splice(0)) part.removeTint();
    this.writer?.dispose();
    this.writer = undefined;
    for (const skeleton of this.skeletons) skeleton.dispose();
    for (const copy of this.copies.values()) copy.dispose();
  }

  private copy(source: Object3D): Object3D {
    const joint = this.rig.jointOf(source);
    if (isBone(source) && joint >= 0)
      return this.keep(source, new LiveBone().copy(source, false).follow(this, joint));

    const live = (node: Object3D): Object3D => Object.assign(node.copy(source, false), { host: this });
    let holder: Object3D;
    if (skinsOf(this.rig).has(source as SkinnedMesh)) {
      const { geometry, material } = source as SkinnedMesh;
      holder = this.keep(source, live(new PosedMesh(geometry, material)));
      // A posed mesh ignores its own transform, but what hangs from it must not.
      if (source.children.length > 0) holder = Object.assign(live(new LiveGroup()), { name: '' }).add(holder);
    } else if (isRigidMesh(source)) {
      holder = this.keep(source, live(new RigidMesh(source.geometry, source.material)));
    } else {
      holder = this.keep(source, isGroup(source) ? live(new LiveGroup()) : source.clone(false));
    }
    for (const child of source.children) holder.add(this.copy(child));
    return holder;
  }

  private keep(source: Object3D, copy: Object3D): Object3D {
    this.copies.set(source, copy);
    return copy;
  }
}
