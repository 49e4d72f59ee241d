import { Box3, Group, Sphere, type Bone, type Object3D, type SkinnedMesh } from 'three';
import type { Animator } from '../animation/playback/animator.js';
import { LiveBone, type PresentedPose } from './live-bone.js';
import { NodeWriter, type View } from './node-view.js';
import { PosedMesh, PosedSkeleton } from './posed-mesh.js';
import { skinsOf, type Skin } from './skin.js';

const joints = /* @__PURE__ */ new Box3();

const isBone = (node: Object3D): boolean => (node as Partial<Bone>).isBone === true;

/** One character's own copy of a model, which shares its geometry and materials with every other. */
export class CharacterView implements View {
  /** Model space: move it to offset the model from the capsule. */
  readonly model = new Group();
  private readonly pose: PresentedPose;
  private readonly skins: { skin: Skin; skeleton: PosedSkeleton }[];
  private readonly bounds = new Sphere();
  private readonly reach: number;
  private readonly writer: NodeWriter;
  private readonly copies = new Map<Object3D, Object3D>();

  constructor(private readonly animator: Animator) {
    const { rig } = animator.clips;
    const skinOfMesh = skinsOf(rig);
    this.pose = { values: rig.restPose.slice(), version: 0 };
    this.model.add(this.copy(rig.nodes[0], skinOfMesh));

    this.skins = [...new Set(skinOfMesh.values())].map((skin) => {
      const { bones, boneInverses } = skin.source.skeleton;
      const ownBones = bones.map((bone) => this.copies.get(bone) as Bone);
      return { skin, skeleton: new PosedSkeleton(ownBones, boneInverses) };
    });
    for (const [source, skin] of skinOfMesh) {
      const { skeleton } = this.skins.find((own) => own.skin === skin)!;
      (this.copies.get(source) as PosedMesh).drawIn(this.model, skeleton, this.bounds);
    }
    this.reach = Math.max(0, ...this.skins.map(({ skin }) => skin.reach));
    const written = rig.transforms.filter(
      ({ node }) => !isBone(node) && !skinOfMesh.has(node as SkinnedMesh),
    );
    this.writer = new NodeWriter(rig, written, (node) => this.copies.get(node)!);
    this.present(1);
  }

  present(alpha: number): void {
    const pose = this.animator.mixer.pose(alpha);
    this.pose.values.set(pose);
    this.pose.version++;
    this.writer.write(pose);
    if (this.skins.length === 0) return;

    this.animator.clips.rig.stack.walkHierarchy();
    joints.makeEmpty();
    for (const { skin, skeleton } of this.skins) skin.write(skeleton.target, joints);
    joints.getBoundingSphere(this.bounds).radius += this.reach;
  }

  /** Frees what is this character's alone. Geometry, materials and attachments are not. */
  dispose(): void {
    this.writer.dispose();
    for (const { skeleton } of this.skins) skeleton.dispose();
    for (const copy of this.copies.values()) copy.dispose();
  }

  private copy(source: Object3D, skinned: ReadonlyMap<Object3D, Skin>): Object3D {
    const joint = this.animator.clips.rig.jointOf(source);
    let copy: Object3D;
    if (skinned.has(source)) copy = new PosedMesh().copy(source as SkinnedMesh, false);
    else if (isBone(source) && joint >= 0) copy = new LiveBone().copy(source, false).follow(this.pose, joint);
    else copy = source.clone(false);
    this.copies.set(source, copy);

    let holder = copy;
    if (skinned.has(source) && source.children.length > 0) {
      // A posed mesh ignores its own transform, but what hangs from it must not.
      holder = new Group().copy(source, false).add(copy);
      holder.name = '';
    }
    for (const child of source.children) holder.add(this.copy(child, skinned));
    return holder;
  }
}
