import type { Bone, Object3D, SkinnedMesh } from 'three';
import type { Rig } from '../animation/rig/rig.js';
import { LiveBone, LiveGroup, ModelRoot, type LiveHost } from './live-nodes.js';
import { PosedMesh } from './posed-mesh.js';
import { skinsOf } from './skin.js';

export const isBone = (node: Object3D): boolean => (node as Partial<Bone>).isBone === true;
const isPlain = ({ type }: Object3D): boolean => type === 'Group' || type === 'Object3D';

const drawnOfRig = new WeakMap<Rig, Object3D[]>();

/** The nodes of a rig's model that are more than a transform: its meshes, lights and cameras. */
function drawnNodes(rig: Rig): Object3D[] {
  let drawn = drawnOfRig.get(rig);
  if (!drawn) {
    drawnOfRig.set(rig, (drawn = []));
    rig.nodes[0].traverse((node) => void (isBone(node) || isPlain(node) || drawn!.push(node)));
  }
  return drawn;
}

/** One character's copy of its model's nodes. Bones are made only when they are first needed. */
export class ModelCopy implements LiveHost {
  readonly root = new ModelRoot();
  version = 0;
  private readonly copies = new Map<Object3D, Object3D>();

  constructor(
    private readonly rig: Rig,
    readonly readPose: () => Float32Array,
  ) {
    this.root.host = this;
    this.root.add(this.copy(rig.nodes[0]));
    for (const node of drawnNodes(rig)) this.copyOf(node);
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
    const { hanging } = this.root;
    if (hanging.includes(child)) hanging.splice(hanging.indexOf(child), 1);
    if (child.parent !== parent) return;
    const isLive = child instanceof LiveBone || child instanceof LiveGroup || child instanceof PosedMesh;
    if (!isLive) hanging.push(child);
    if (child instanceof LiveBone && !child.visible) return;
    for (let above: Object3D | null = parent; above && above !== this.root; above = above.parent) {
      if (above instanceof LiveBone) above.visible = true;
    }
  }

  dispose(): void {
    for (const copy of this.copies.values()) copy.dispose();
  }

  private copy(source: Object3D): Object3D {
    const joint = this.rig.jointOf(source);
    if (isBone(source) && joint >= 0)
      return this.keep(source, new LiveBone().copy(source, false).follow(this, joint));

    const liveGroup = (): LiveGroup => Object.assign(new LiveGroup().copy(source, false), { host: this });
    let holder: Object3D;
    if (skinsOf(this.rig).has(source as SkinnedMesh)) {
      holder = this.keep(
        source,
        Object.assign(new PosedMesh().copy(source as SkinnedMesh, false), { host: this }),
      );
      // A posed mesh ignores its own transform, but what hangs from it must not.
      if (source.children.length > 0) holder = Object.assign(liveGroup(), { name: '' }).add(holder);
    } else {
      holder = this.keep(source, isPlain(source) ? liveGroup() : source.clone(false));
    }
    for (const child of source.children) holder.add(this.copy(child));
    return holder;
  }

  private keep(source: Object3D, copy: Object3D): Object3D {
    this.copies.set(source, copy);
    return copy;
  }
}
