import type { Bone, Mesh, Object3D, SkinnedMesh } from 'three';
import type { Rig } from '../animation/rig/rig.js';
import { followPose } from './follow-pose.js';
import { LiveBone, LiveGroup, type LiveHost, type Poser } from './live-nodes.js';
import { isBone } from '../common/is-bone.js';
import { isGroup, isRigidMesh, type ModelPlan } from './model-plan.js';
import type { ModelRoot } from './model-root.js';
import { NodeWriter } from './node-view.js';
import { PosedMesh } from './posed-mesh.js';
import { RigidMesh } from './rigid-mesh.js';
import { skinsOf } from './skin.js';

/** Whether a renderer would find nothing in or under one of a model's own nodes. */
const isBare = (node: Object3D): boolean =>
  node instanceof LiveBone ? !node.visible : node instanceof LiveGroup && node.children.every(isBare);

/** One character's copy of its model's nodes. Bones are made only when they are first needed. */
export class ModelCopy implements LiveHost {
  /** For the lights, cameras and properties that clips animate, if there are any. */
  writer: NodeWriter | undefined;
  /** By the model's node. */
  readonly copies = new Map<Object3D, Object3D>();
  /** Whether a stock mesh may be bound to one of its skeletons. */
  sharesSkeletons = false;
  private readonly rig: Rig;

  constructor(readonly poser: Poser & { readonly root: ModelRoot; readonly plan: ModelPlan }) {
    this.rig = poser.plan.rig;
  }

  /** Makes the top nodes, and those that are drawn and are no meshes, inside the poser's model. */
  fill(): void {
    const { root, plan } = this.poser;
    root.add(this.copy(this.rig.nodes[0]));
    for (const node of plan.others) this.copyOf(node);
  }

  /** Takes the materials that clips animate. `dispose` gives them up. */
  dress(): void {
    const { rig } = this;
    const written = rig.transforms.filter(({ node }) => this.poser.plan.others.includes(node));
    if (written.length + rig.properties.length > 0)
      this.writer = new NodeWriter(rig, written, (node) => this.copyOf(node));
  }

  /** A skeleton's bones. A stock mesh that is bound to it asks for them, wherever it is, to find its bounds. */
  bonesOf(joints: readonly number[]): Bone[] {
    this.sharesSkeletons = true;
    return joints.map((joint) => this.copyOf(this.rig.nodes[joint]) as Bone);
  }

  /** Puts a copy of another model's skinned mesh in this one. */
  addSkinnedMesh(source: Mesh): PosedMesh {
    const mesh = new PosedMesh(source.geometry, source.material).copy(source as SkinnedMesh, false);
    mesh.host = this;
    this.poser.root.add(mesh);
    return mesh;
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
    const { root: model } = this.poser;
    const isHung = child.parent === parent;
    const isLive = [LiveBone, LiveGroup, PosedMesh, RigidMesh].some((type) => child instanceof type);
    if (!isLive) {
      const hanging = (model.hanging ?? []).filter((other) => other !== child).concat(isHung ? child : []);
      model.hanging = hanging.length > 0 ? hanging : undefined;
      child.traverse((node) => void (this.sharesSkeletons ||= (node as SkinnedMesh).isSkinnedMesh === true));
    }
    if (!isHung || isBare(child)) return;
    for (let above: Object3D | null = parent; above && above !== model; above = above.parent) {
      if (above instanceof LiveBone) above.visible = true;
    }
  }

  /** Frees what is this character's alone. Geometry, shared materials and attachments are not. */
  dispose(): void {
    this.writer?.dispose();
    this.writer = undefined;
    for (const copy of this.copies.values()) copy.dispose?.();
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
    } else if (isRigidMesh(source) || isGroup(source)) {
      const node = isRigidMesh(source) ? new RigidMesh(source.geometry, source.material) : new LiveGroup();
      holder = this.keep(source, live(node));
      const targets = this.rig.transforms.filter(({ node }) => node === source);
      if (targets.length > 0) followPose(holder, this.poser, joint, targets);
    } else holder = this.keep(source, source.clone(false));
    for (const child of source.children) holder.add(this.copy(child));
    return holder;
  }

  private keep(source: Object3D, copy: Object3D): Object3D {
    this.copies.set(source, copy);
    return copy;
  }
}
