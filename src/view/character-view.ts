import { Color, Sphere, type Matrix4, type Object3D, type SkinnedMesh } from 'three';
import type { Animator } from '../animation/playback/animator.js';
import type { PoseStep } from '../animation/pose/pose.js';
import type { PoseRecipe } from '../animation/pose/pose-recipe.js';
import { Detail, type DetailJudge, type Figure } from './detail.js';
import type { Frame } from './frame.js';
import { KeptPose } from './kept-pose.js';
import { isUnmoved } from './linked-object.js';
import { LiveBone } from './live-nodes.js';
import { MeshSet } from './mesh-set.js';
import { ModelCopy } from './model-copy.js';
import { planOf, planOfOutfit, type ModelPlan } from './model-plan.js';
import { ModelRoot } from './model-root.js';
import { PoseSteps } from './pose-steps.js';
import type { PosedSkeleton } from './posed-skeleton.js';
import type { Presenter } from './presenter.js';
import type { RigidMesh } from './rigid-mesh.js';
import type { BoundMesh } from './skin.js';
import { moveSphere } from './spheres.js';

const NO_OUTFITS: readonly MeshSet[] = [];

/** The components that say how a character is shown. They are read afresh for each frame. */
export interface RenderOptions {
  instanced?: boolean;
  tint?: Color;
  fullDetail?: boolean;
  /** Counts its teleports and restores. */
  readonly controller?: { readonly cuts: number };
}

export const NO_INSTANCER =
  'Instanced characters need a plug-in. Create the simulation with { plugins: [crowds] }.';

const NO_OPTIONS: RenderOptions = {};
const figure: Figure = { sphere: /* @__PURE__ */ new Sphere(), height: 0.5 };

/** One character's model, which its animator poses. */
export class CharacterView {
  /** @internal */
  readonly root: ModelRoot = new ModelRoot(this);
  /** Model space: move it to offset the model from the capsule. */
  readonly model: Object3D = this.root;
  /** @internal */
  readonly plan: ModelPlan;
  /** @internal */
  readonly detail: Detail;
  /** @internal Changes with each pose. */
  version = 0;
  /** @internal */
  tint: Color | undefined;
  /** @internal */
  nodes: ModelCopy | undefined;
  /** @internal */
  readonly body: MeshSet;
  /** What it wears. Most characters share one empty list, which saves a crowd's frame a cache miss for each. */
  private outfits = NO_OUTFITS;
  private options = NO_OPTIONS;
  /** @internal */
  steps: PoseSteps | undefined;
  /** @internal Only once some node has asked for it, or a step has made it one that cannot be sampled again. */
  kept: KeptPose | undefined;
  /** @internal */
  isPresented = false;

  /** @internal */
  constructor(
    /** @internal */
    public animator: Animator,
    private readonly presenter: Presenter,
  ) {
    this.plan = planOf(animator.clips.rig);
    this.detail = new Detail(presenter.frame, presenter.nextPhase());
    this.body = new MeshSet(this, this.plan, presenter);
  }

  /** The index in the rig of one of this model's bones, or -1 for any other node. */
  jointOf(node: Object3D): number {
    return node instanceof LiveBone && node.belongsTo(this) ? node.joint : -1;
  }

  /** This character's own copy of a node of its asset's `scene`. An instanced character makes its nodes for it. */
  copyOf(node: Object3D): Object3D {
    this.build();
    return this.nodes!.copyOf(node);
  }

  /** For each bone that a skinned mesh's vertices name, its index in the rig, or -1 if it is not this model's. */
  jointsOf({ skeleton }: SkinnedMesh): readonly number[] {
    return (
      (skeleton as Partial<PosedSkeleton>).skin?.joints ?? skeleton.bones.map((bone) => this.jointOf(bone))
    );
  }

  /**
   * Writes a joint's world matrix as it is drawn, pose steps included. Call it in a `frame` system, after
   * `presentCharacters`: it poses the character at once if this frame has not yet, whatever its level of detail.
   */
  getDrawnMatrix(joint: number, out: Matrix4): Matrix4 {
    this.isPresented = true;
    if (!this.detail.isPosedThisFrame) this.poseAside();
    this.model.updateWorldMatrix(true, false);
    return out.fromArray(this.readPose().matrices, joint * 16).premultiply(this.model.matrixWorld);
  }

  /**
   * Draws more skinned meshes with this model's pose. Returns their remover. Instanced characters that are given
   * the same list, as one object, are drawn together.
   */
  addMeshes(meshes: readonly BoundMesh[]): () => void {
    const set = new MeshSet(this, planOfOutfit(this.plan.rig, meshes), this.presenter);
    this.outfits = [...this.outfits, set];
    if (this.nodes) set.createMeshes(this.nodes);
    if (this.options !== NO_OPTIONS) {
      if (this.nodes) set.dress(this.nodes);
      this.readRenderOptions();
      this.detail.forgetPose();
    }
    return () => {
      this.outfits = this.outfits.filter((other) => other !== set);
      set.dispose();
      for (const mesh of set.meshes ?? []) mesh.removeFromParent();
    };
  }

  /** @internal Whether instance groups can draw it where it now is. */
  get isInGroup(): boolean {
    return this.body.isInGroup;
  }

  /** @internal Its entity has joined the world. `dispose` undoes this, and it may then be shown again. */
  show(options: RenderOptions): void {
    this.options = options;
    this.dress();
    this.readRenderOptions();
    const { others, rig } = this.plan;
    if (others.length + rig.properties.length > 0) this.build();
  }

  /** @internal Makes its own nodes, if it has none yet. */
  build(): void {
    if (this.nodes) return;
    const nodes = (this.nodes = new ModelCopy(this));
    nodes.fill();
    for (const set of this.sets) set.createMeshes(nodes);
    this.dress();
    if (this.detail.isPosed) nodes.writer?.write(this.readPose().locals);
  }

  /** @internal Runs `step` on each presented pose, after those of a lower order. Returns its remover. */
  addStep(step: PoseStep, order: number): () => void {
    return (this.steps ??= new PoseSteps(this.plan.rig, this.detail, this.presenter.frame)).add(step, order);
  }

  /** @internal Shares the steps of the view that it replaces, so that their removers go on working. */
  takeStepsFrom({ steps }: CharacterView): void {
    if (steps) this.steps = new PoseSteps(this.plan.rig, this.detail, this.presenter.frame, steps.list);
  }

  /** @internal */
  setAnimator(animator: Animator): void {
    const { rig } = this.plan;
    if (animator.clips.rig !== rig) {
      throw new Error(
        `An animator for ${animator.clips.rig.name} cannot pose ${rig.name}. To change the model, call sim.setCharacter().`,
      );
    }
    this.animator = animator;
  }

  /** @internal */
  present({ skipsPoses }: Frame): void {
    const { options } = this;
    if (options.tint !== this.tint || !options.instanced !== !this.body.group) this.readRenderOptions();
    this.isPresented = true;
    if (skipsPoses && !options.fullDetail) return;
    this.detail.makeFull();
    if (!this.detail.isPosedThisFrame) this.poseSoon();
  }

  /** @internal */
  presentInDetail(judge: DetailJudge): void {
    const { detail } = this;
    if (this.options.fullDetail) return;
    const wasOnScreen = detail.isOnScreen;
    judge.judge(this.findFigure(), detail);
    detail.isOnScreen &&= this.model.parent?.visible === true;
    if (detail.isOnScreen && (wasOnScreen ? detail.isDue : detail.isStale)) this.poseSoon();
  }

  /** @internal */
  refresh(): void {
    if (this.detail.isStale) this.poseAside();
  }

  /** @internal */
  refreshToDraw(): void {
    if (this.detail.isDue) this.poseAside();
  }

  /** @internal */
  placeRigid(mesh: RigidMesh): boolean {
    this.refreshToDraw();
    return !!this.presenter.placeRigid?.(mesh, this);
  }

  /** @internal */
  readPose(): KeptPose {
    return this.kept ?? this.sampleAgain();
  }

  /** @internal */
  getLooseSphere(out: Sphere): Sphere {
    this.setLooseSphere(out);
    return moveSphere(out, this.model.matrixWorld, out);
  }

  /** @internal Frees what is this character's alone. Geometry, materials and attachments are not. */
  dispose(): void {
    this.options = NO_OPTIONS;
    this.tint = undefined;
    this.isPresented = false;
    if (this.body.group) this.detail.forgetPose();
    for (const set of this.sets) set.dispose();
    this.nodes?.dispose();
  }

  private dress(): void {
    const { nodes } = this;
    if (!nodes) return;
    nodes.dress();
    for (const set of this.sets) set.dress(nodes);
  }

  private readRenderOptions(): void {
    const { options } = this;
    // JavaScript users will assign a number or a name, as they do in `spawn`.
    if (options.tint !== undefined && !options.tint?.isColor)
      options.tint = new Color(options.tint ?? undefined);
    this.tint = options.tint;
    if (options.instanced && !this.presenter.instancer) {
      options.instanced = false;
      console.warn(`${this.plan.rig.name} is drawn on its own. ${NO_INSTANCER}`);
    }
    for (const set of this.sets) if (set.setInstanced(!!options.instanced)) this.detail.forgetPose();
    if (!options.instanced) this.build();
    for (const set of this.sets) set.applyTint();
  }

  private get sets(): MeshSet[] {
    return [this.body, ...this.outfits];
  }

  private poseSoon(): void {
    if (!this.presenter.batch?.add(this)) this.pose();
  }

  /** @internal */
  pose(recipe?: PoseRecipe): void {
    const { detail, steps } = this;
    const { mixer } = this.animator;
    const { rig } = this.plan;
    const followsLastFrame = detail.wasPosedLastFrame;
    // First, since a step may look at this character's own bones.
    detail.notePosed();
    mixer.follow(recipe ?? mixer.recipeAt(this.isPresented ? this.presenter.frame.alpha : 1));
    if (steps && !steps.isEmpty && this.isPresented) {
      steps.run(this.model, followsLastFrame, this.options.controller?.cuts ?? 0);
      this.kept ??= new KeptPose(rig);
    }
    this.version++;
    rig.stack.walkHierarchy();
    this.kept?.take();
    this.nodes?.writer?.write(rig.stack.result);
    this.takePoses();
  }

  /** @internal Hands its meshes the pose whose hierarchy was last walked. */
  takePoses(): void {
    const { outfits } = this;
    this.body.takePose();
    for (let index = 0; index < outfits.length; index++) outfits[index].takePose();
  }

  /** Whoever asks for a pose may be a step that is working on another. */
  private poseAside(): void {
    if (this.plan.rig.stack.isHeld) this.poseWhileHeld();
    else this.pose();
  }

  private poseWhileHeld(): void {
    this.plan.rig.stack.aside(() => this.pose());
  }

  private sampleAgain(): KeptPose {
    const { rig } = this.plan;
    return (this.kept = rig.stack.aside(() => {
      this.animator.mixer.pose(this.isPresented ? this.presenter.frame.alpha : 1);
      rig.stack.walkHierarchy();
      return new KeptPose(rig).take();
    }));
  }

  private setLooseSphere(out: Sphere): void {
    const { center, radius } = this.body.bounds;
    const { x, y, z } = center;
    out.center.set(0, 0, 0);
    out.radius = Math.max(this.plan.looseRadius, Math.sqrt(x * x + y * y + z * z) + radius);
  }

  /** World matrices are still those of the last frame, and the usual character can be placed without them. */
  private findFigure(): Figure {
    const { root: model } = this;
    const { sphere } = figure;
    const linked = model.parent;
    const scene = linked?.parent;
    this.setLooseSphere(sphere);
    const ownRadius = sphere.radius;
    if (scene && !scene.parent && isUnmoved(scene) && isUnmoved(model)) {
      const { x, y, z } = linked.scale;
      sphere.center.copy(linked.position);
      sphere.radius *= Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
    } else {
      model.updateWorldMatrix(true, false);
      moveSphere(sphere, model.matrixWorld, sphere);
    }
    figure.height = (this.plan.rig.height * sphere.radius) / ownRadius;
    return figure;
  }
}
