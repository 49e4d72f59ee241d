import { Color, Sphere } from 'three';
import type { Animator } from '../animation/playback/animator.js';
import type { PoseStep } from '../animation/pose/pose.js';
import type { Crowd } from './crowd/crowd.js';
import { Detail, type DetailJudge, type Figure } from './detail.js';
import type { Frame } from './frame.js';
import { KeptPose } from './kept-pose.js';
import { isUnmoved } from './linked-object.js';
import { ModelCopy } from './model-copy.js';
import { planOf, type ModelPlan } from './model-plan.js';
import { ModelRoot } from './model-root.js';
import type { View } from './node-view.js';
import { PoseSteps } from './pose-steps.js';
import type { PosedSkeleton } from './posed-skeleton.js';
import type { Presenter } from './presenter.js';
import { moveSphere } from './spheres.js';

/** The components that say how a character is shown. They are read afresh for each frame. */
export interface Looks {
  instanced?: boolean;
  tint?: Color;
  fullDetail?: boolean;
}

const NO_LOOKS: Looks = {};
const figure: Figure = { sphere: /* @__PURE__ */ new Sphere(), height: 0.5 };

/** Poses one character: in its own copy of a model, or in its place in a crowd. */
export class CharacterView implements View {
  /** Model space: move it to offset the model from the capsule. */
  readonly model: ModelRoot = new ModelRoot(this);
  readonly plan: ModelPlan;
  readonly detail: Detail;
  /** Round the last pose, in model space. */
  readonly bounds = new Sphere();
  version = 0;
  tint: Color | undefined;
  crowd: Crowd | undefined;
  /** Its place among the crowd's members. */
  slot = -1;
  nodes: ModelCopy | undefined;
  private looks = NO_LOOKS;
  private steps: PoseSteps | undefined;
  /** Only once some node has asked for it, or a step has made it one that cannot be sampled again. */
  private kept: KeptPose | undefined;
  private isPresented = false;

  constructor(
    private readonly animator: Animator,
    private readonly presenter: Presenter,
  ) {
    this.plan = planOf(animator.clips.rig);
    this.detail = new Detail(presenter.frame, presenter.nextPhase());
  }

  get isInCrowd(): boolean {
    return this.crowd?.holds(this.model) ?? false;
  }

  /** Its entity has joined the world. `dispose` undoes this, and it may then be shown again. */
  show(looks: Looks): void {
    this.looks = looks;
    this.nodes?.dress();
    this.readLooks();
    const { others, rig } = this.plan;
    if (!this.crowd || others.length + rig.properties.length > 0) this.build();
  }

  /** Makes its own nodes, if it has none yet. */
  build(): void {
    if (this.nodes) return;
    const nodes = (this.nodes = new ModelCopy(this));
    nodes.fill(this.bounds);
    nodes.dress();
    if (this.detail.isPosed) nodes.writer?.write(this.readPose().locals);
  }

  /** Runs `step` on each presented pose, after those of a lower order. Returns its remover. */
  addStep(step: PoseStep, order: number): () => void {
    return (this.steps ??= new PoseSteps(this.plan.rig, this.detail, this.presenter.frame)).add(step, order);
  }

  present({ skipsPoses }: Frame): void {
    const { looks } = this;
    if (looks.tint !== this.tint || !looks.instanced !== !this.crowd) this.readLooks();
    this.isPresented = true;
    if (skipsPoses && !looks.fullDetail) return;
    this.detail.makeFull();
    if (!skipsPoses || this.detail.isStale) this.pose();
  }

  presentInDetail(judge: DetailJudge): void {
    const { detail } = this;
    if (this.looks.fullDetail) return;
    const wasOnScreen = detail.isOnScreen;
    judge.judge(this.findFigure(), detail);
    detail.isOnScreen &&= this.model.parent?.visible === true;
    if (detail.isOnScreen && (wasOnScreen ? detail.isDue : detail.isStale)) this.pose();
  }

  refresh(): void {
    if (this.detail.isStale) this.poseAside();
  }

  refreshToDraw(): void {
    if (this.detail.isDue) this.poseAside();
  }

  readPose(): KeptPose {
    return this.kept ?? this.sampleAgain();
  }

  fill(skeleton: PosedSkeleton): void {
    this.refreshToDraw();
    if (!this.crowd || skeleton.version === this.version) return;
    skeleton.version = this.version;
    this.crowd.poses.read(this.slot, skeleton.skin, skeleton.matrices);
  }

  getLooseSphere(out: Sphere): Sphere {
    this.setLooseSphere(out);
    return moveSphere(out, this.model.matrixWorld, out);
  }

  /** Frees what is this character's alone. Geometry, materials and attachments are not. */
  dispose(): void {
    this.looks = NO_LOOKS;
    this.tint = undefined;
    this.isPresented = false;
    this.nodes?.dispose();
    if (this.crowd) this.leaveCrowd();
  }

  private readLooks(): void {
    const { looks } = this;
    // JavaScript users will assign a number or a name, as they do in `spawn`.
    if (looks.tint !== undefined && !looks.tint?.isColor) looks.tint = new Color(looks.tint ?? undefined);
    this.tint = looks.tint;
    if (looks.instanced && !this.crowd) {
      this.presenter.crowdOf(this.plan).add(this);
      this.detail.forgetPose();
    } else if (!looks.instanced && this.crowd) {
      this.leaveCrowd();
    }
    if (!this.crowd) this.build();
    for (const part of this.nodes?.parts ?? []) {
      if (!this.tint) part.removeTint();
      else if (!this.crowd) part.applyTint();
    }
  }

  private leaveCrowd(): void {
    this.crowd!.remove(this);
    this.detail.forgetPose();
  }

  private pose(): void {
    const { detail, steps, bounds } = this;
    const { rig } = this.plan;
    const followsLastFrame = detail.wasPosedLastFrame;
    // First, since a step may look at this character's own bones.
    detail.notePosed();
    this.animator.mixer.pose(this.isPresented ? this.presenter.frame.alpha : 1);
    if (steps && !steps.isEmpty && this.isPresented) {
      steps.run(this.model, followsLastFrame);
      this.kept ??= new KeptPose(rig);
    }
    this.version++;
    rig.stack.walkHierarchy();
    this.kept?.take();
    const { nodes, crowd } = this;
    nodes?.writer?.write(rig.stack.result);
    if (crowd) return crowd.poses.write(this.slot, bounds);
    for (let index = 0; nodes && index < nodes.skeletons.length; index++) {
      const { skin, matrices } = nodes.skeletons[index];
      skin.write(matrices.address, bounds, index > 0);
    }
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
    const { center, radius } = this.bounds;
    const { x, y, z } = center;
    out.center.set(0, 0, 0);
    out.radius = Math.max(this.plan.looseRadius, Math.sqrt(x * x + y * y + z * z) + radius);
  }

  /** World matrices are still those of the last frame, and the usual character can be placed without them. */
  private findFigure(): Figure {
    const { model } = this;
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
