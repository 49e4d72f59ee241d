import { Sphere, type Bone, type Group, type SkinnedMesh } from 'three';
import type { Animator } from '../animation/playback/animator.js';
import { Pose, type PoseStep } from '../animation/pose/pose.js';
import type { Rig } from '../animation/rig/rig.js';
import { isBone, ModelCopy } from './model-copy.js';
import { NodeWriter, type View } from './node-view.js';
import type { PosedMesh } from './posed-mesh.js';
import { PosedSkeleton } from './posed-skeleton.js';
import { skinsOf } from './skin.js';

/** One character's own copy of a model, which shares its geometry and materials with every other. */
export class CharacterView implements View {
  private readonly rig: Rig;
  private readonly nodes: ModelCopy;
  private readonly skeletons: PosedSkeleton[];
  private readonly bounds = new Sphere();
  private readonly writer: NodeWriter | undefined;
  /** Lowest order first. The list is replaced, never changed, so that a step can remove itself. */
  private steps: readonly { step: PoseStep; order: number }[] = [];
  private editor: Pose | undefined;
  private alpha = 1;
  /** The presented pose. It is kept only once some bone has asked for it. */
  private pose: Float32Array | undefined;

  constructor(private readonly animator: Animator) {
    const rig = (this.rig = animator.clips.rig);
    const nodes = (this.nodes = new ModelCopy(
      rig,
      () => (this.pose ??= rig.stack.aside(() => animator.mixer.pose(this.alpha).slice())),
    ));
    const skinOfMesh = skinsOf(rig);
    this.skeletons = [...new Set(skinOfMesh.values())].map(
      (skin) =>
        new PosedSkeleton(skin, () => skin.source.skeleton.bones.map((bone) => nodes.copyOf(bone) as Bone)),
    );
    for (const [source, skin] of skinOfMesh) {
      const skeleton = this.skeletons.find((own) => own.skin === skin)!;
      (nodes.copyOf(source) as PosedMesh).drawIn(nodes.root, skeleton, this.bounds);
    }
    const written = rig.transforms.filter(
      ({ node }) => !isBone(node) && !skinOfMesh.has(node as SkinnedMesh),
    );
    if (written.length + rig.properties.length > 0)
      this.writer = new NodeWriter(rig, written, (node) => nodes.copyOf(node));
    this.present(1, 0);
  }

  /** Model space: move it to offset the model from the capsule. */
  get model(): Group {
    return this.nodes.root;
  }

  /** Runs `step` on each presented pose, after those of a lower order. Returns its remover. */
  addStep(step: PoseStep, order: number): () => void {
    // A stepped pose cannot be sampled again later, as a plain one can.
    this.nodes.readPose();
    const entry = { step, order };
    this.steps = [...this.steps, entry].sort((a, b) => a.order - b.order);
    return () => void (this.steps = this.steps.filter((other) => other !== entry));
  }

  present(alpha: number, seconds: number): void {
    const { skeletons } = this;
    const { stack } = this.rig;
    this.animator.mixer.pose(alpha);
    if (this.steps.length > 0) this.runSteps(alpha, seconds);
    const pose = stack.result;
    this.alpha = alpha;
    this.nodes.version++;
    this.pose?.set(pose);
    this.writer?.write(pose);
    if (skeletons.length > 0) stack.walkHierarchy();
    for (let index = 0; index < skeletons.length; index++) {
      skeletons[index].skin.write(skeletons[index].matrices, this.bounds, index > 0);
    }
  }

  /** Frees what is this character's alone. Geometry, materials and attachments are not. */
  dispose(): void {
    this.writer?.dispose();
    for (const skeleton of this.skeletons) skeleton.dispose();
    this.nodes.dispose();
  }

  private runSteps(alpha: number, seconds: number): void {
    const { model, rig } = this;
    rig.stack.isHeld = true;
    try {
      model.updateWorldMatrix(true, false);
      const editor = (this.editor ??= new Pose(rig)).begin(model.matrixWorld, alpha);
      for (const { step } of this.steps) step(editor, seconds);
    } finally {
      rig.stack.isHeld = false;
    }
  }
}
