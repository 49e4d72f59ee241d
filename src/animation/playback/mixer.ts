import { Vector3 } from 'three';
import { Flow } from '../graph/nodes/flow.js';
import type { GraphNode } from '../graph/nodes/graph-node.js';
import { Inertia, type TickPoses } from '../pose/inertia.js';
import { PoseRecipe } from '../pose/pose-recipe.js';
import type { Rig } from '../rig/rig.js';
import { ActionLayer } from './action-layer.js';
import type { ParameterValues } from './parameter-values.js';
import { Tick } from './tick.js';

/** What is kept of the old pose between a cut and the end of its tick. */
interface Cut {
  poses: TickPoses;
  travel: Vector3;
  drive: number;
  duration: number;
}

const flow = /* @__PURE__ */ new Flow();

/** Runs a graph and the action layers over it: their clocks on the tick, and their pose for a frame. */
export class Mixer {
  readonly tick: Tick;
  /** Lowest first. */
  readonly layers: ActionLayer[] = [];
  /** It is not saved, because it lasts only within a tick. */
  private cut: Cut | undefined;
  inertia: Inertia | undefined;
  /** The step in root travel at the cut, which is eased away with the pose's. */
  travelGap: Vector3 | undefined;
  /** The weight that the action layers left for the graph when it was last weighed. */
  private showing = 1;
  private showingAtRoot = 1;
  private readonly recipe = new PoseRecipe();
  /** `recipe` can be used again: the graph's weights have settled, and no action plays. */
  private isRecipeKept = false;

  constructor(
    readonly rig: Rig,
    private parameters: ParameterValues,
    public root: GraphNode | undefined,
  ) {
    this.tick = new Tick(parameters.values, this);
    // This gives a pose before the first tick. Skipping a weighing keeps that tick from interpolating from it.
    this.advance();
    this.tick.weighings++;
    this.tick.markDirty();
  }

  get isIdle(): boolean {
    return !this.root && !this.inertia && !this.hasActions;
  }

  private get hasActions(): boolean {
    for (let index = 0; index < this.layers.length; index++) if (!this.layers[index].isIdle) return true;
    return false;
  }

  layer(index: number): ActionLayer {
    let layer = this.layers.find((known) => known.index === index);
    if (!layer) {
      this.layers.push((layer = new ActionLayer(index, this.tick)));
      this.layers.sort((a, b) => a.index - b.index);
    }
    return layer;
  }

  /** Moves on by the tick's `dt`. */
  advance(): void {
    const { tick, layers, root } = this;
    this.parameters.advance(tick);
    if (tick.dt !== 0) this.decide();
    tick.begin();
    for (let index = layers.length - 1; index >= 0; index--)
      if (!layers[index].isIdle) layers[index].advance();
    if (root) {
      if (tick.showing !== this.showing || tick.showingAtRoot !== this.showingAtRoot) tick.markDirty();
      if (tick.weighingsDue > 0) this.weigh(root);
      tick.runClocks();
    }
    tick.end();
    if (this.cut) this.startInertia(this.cut);
    if (this.inertia) this.advanceInertia(this.inertia);
    tick.updateOutput();
  }

  /** The local pose at a share of the way through the last tick. It is valid until the rig builds another. */
  pose(alpha: number): Float32Array {
    return this.follow(this.recipeAt(alpha));
  }

  /** The first half of `pose`. */
  recipeAt(alpha: number): PoseRecipe {
    const { recipe } = this;
    recipe.alpha = alpha;
    const isSettled = this.tick.weighingsDue === 0 && !this.hasActions;
    if (!isSettled || !this.isRecipeKept) this.writeRecipe();
    this.isRecipeKept = isSettled;
    return recipe;
  }

  /** The second half. */
  follow(recipe: PoseRecipe): Float32Array {
    const { stack } = this.rig;
    stack.follow(recipe);
    this.inertia?.apply(stack.edit(), recipe.alpha);
    return stack.result;
  }

  /** Keeps the pose as it is before a cut, to smooth the jump away over this many seconds. */
  inertialize(duration: number): void {
    const { motion, drive } = this.tick;
    this.cut ??= { poses: this.tickPoses(), travel: motion.translation.clone(), drive, duration: 0 };
    this.cut.duration = Math.max(this.cut.duration, duration);
  }

  /** Replaces the graph's nodes, and closes the windows that the old ones had open. */
  setRoot(root: GraphNode | undefined, parameters: ParameterValues): void {
    this.root?.silence(this.tick);
    this.root = root;
    this.parameters = parameters;
    this.tick.parameters = parameters.values;
    this.isRecipeKept = false;
    this.tick.markDirty();
  }

  /** Gives the graph a pose between ticks, after its nodes were replaced or cut to other states. No time passes. */
  reweigh(): void {
    const { tick, root } = this;
    if (!root) return;
    const output = tick.save();
    tick.dt = 0;
    this.weigh(root);
    tick.runClocks();
    // As in the constructor, the next tick must not interpolate from this weighing.
    tick.weighings++;
    tick.load(output);
  }

  /** Makes a change between ticks, and fades the jump that it makes in the pose away over `duration` seconds. */
  fadeAcross(duration: number, change: () => void): void {
    const { stack, layout } = this.rig;
    const heldPose = (): TickPoses => {
      const pose = stack.aside(() => this.pose(1).slice());
      return [pose, pose];
    };
    const before = duration > 0 ? heldPose() : undefined;
    this.inertia = undefined;
    change();
    if (!before) return;
    // Held poses have no velocity, so the length of a tick does not matter.
    this.inertia = Inertia.between(layout, before, heldPose(), duration, 1);
    this.travelGap = new Vector3();
  }

  /** Ends every action and closes every window, for good. */
  release(): void {
    for (const layer of this.layers) layer.stopAll(0);
    this.root?.silence(this.tick);
    this.tick.markDirty();
  }

  private decide(): void {
    const { tick, layers } = this;
    for (let index = 0; index < layers.length; index++) layers[index].decide();
    if (!tick.mayDecide) return;
    tick.mayDecide = false;
    this.root?.decide(tick);
  }

  private weigh(root: GraphNode): void {
    const { tick } = this;
    tick.beginWeighing();
    this.isRecipeKept = false;
    this.showing = tick.showing;
    this.showingAtRoot = tick.showingAtRoot;
    root.lastShare = root.share;
    root.readWeight(tick);
    root.share = Math.min(1, root.currentWeight);
    root.update(tick);
    if (root.isWaking) root.lastShare = root.share;
    flow.influence = tick.showing * root.share;
    flow.rootShare = tick.showingAtRoot * root.share;
    root.propagateWeights(tick, flow);
  }

  private writeRecipe(): void {
    const { recipe, root, layers } = this;
    recipe.clear();
    if (root?.offer(recipe)) recipe.thin();
    else recipe.pushEmpty();
    recipe.fillWithRest();
    for (let index = 0; index < layers.length; index++) if (!layers[index].isIdle) layers[index].pose(recipe);
  }

  private tickPoses(): TickPoses {
    return [this.pose(0).slice(), this.pose(1).slice()];
  }

  private startInertia({ poses, travel, drive: droveBefore, duration }: Cut): void {
    const { dt, drive, motion } = this.tick;
    this.cut = this.inertia = undefined;
    this.inertia = Inertia.between(this.rig.layout, poses, this.tickPoses(), duration, Math.abs(dt));
    // Only travel that clips drive is smoothed here. The controller smooths a change to or from input.
    this.travelGap = travel
      .sub(motion.translation)
      .setY(0)
      .multiplyScalar(droveBefore * drive);
  }

  private advanceInertia(inertia: Inertia): void {
    const { dt, motion } = this.tick;
    inertia.advance(Math.abs(dt));
    if (dt !== 0) motion.translation.addScaledVector(this.travelGap!, inertia.remaining);
    if (inertia.isOver) this.inertia = undefined;
  }
}
