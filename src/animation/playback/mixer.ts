import { Vector3 } from 'three';
import type { GraphNode } from '../graph/nodes/graph-node.js';
import { Inertia, type TickPoses } from '../pose/inertia.js';
import type { Rig } from '../rig/rig.js';
import type { SavedMixer } from '../saving/saved-animator.js';
import { ActionLayer } from './action-layer.js';
import type { Action } from './action.js';
import { Tick } from './tick.js';

/** What is kept of the old pose between a cut and the end of its tick. */
interface Cut {
  poses: TickPoses;
  duration: number;
}

/** Runs a graph and the action layers over it: their clocks on the tick, and their pose for a frame. */
export class Mixer {
  readonly tick: Tick;
  /** Lowest first. */
  readonly layers: ActionLayer[] = [];
  private cut: Cut | undefined;
  private inertia: Inertia | undefined;
  /** The step in root travel at the cut, which is eased away with the pose's. */
  private readonly travelGap = new Vector3();

  constructor(
    private readonly rig: Rig,
    parameters: Float64Array,
    readonly root: GraphNode | undefined,
  ) {
    this.tick = new Tick(parameters, (duration) => {
      this.cut ??= { poses: this.tickPoses(), duration: 0 };
      this.cut.duration = Math.max(this.cut.duration, duration);
    });
    // This gives a pose before the first tick. The skipped count keeps that tick from interpolating from it.
    this.advance(0);
    this.tick.count++;
  }

  get isIdle(): boolean {
    return !this.root && this.layers.every(({ isIdle }) => isIdle);
  }

  layer(index: number): ActionLayer {
    let layer = this.layers.find((known) => known.index === index);
    if (!layer) {
      this.layers.push((layer = new ActionLayer(index, this.tick)));
      this.layers.sort((a, b) => a.index - b.index);
    }
    return layer;
  }

  advance(dt: number): void {
    const { tick, layers, root } = this;
    if (dt !== 0) {
      for (const layer of layers) layer.decide();
      root?.decide(tick);
    }
    if (this.cut) this.travelGap.copy(tick.motion.translation).setY(0);
    const droveBefore = tick.drive;
    tick.begin(dt);

    let showing = 1;
    let showingAtRoot = 1;
    for (let index = layers.length - 1; index >= 0; index--) {
      const layer = layers[index];
      if (layer.isIdle) continue;
      layer.advance(showing, showingAtRoot);
      showing *= uncovered(layer.cover);
      showingAtRoot *= uncovered(layer.rootCover);
    }
    if (root) {
      root.lastShare = root.share;
      root.readWeight(tick);
      root.share = Math.min(1, root.currentWeight);
      root.influence = showing * root.share;
      root.rootShare = showingAtRoot * root.share;
      root.update(tick);
      root.advance(tick);
    }
    tick.end();
    if (this.cut) this.startInertia(this.cut, droveBefore);
    if (this.inertia) this.advanceInertia(this.inertia);
  }

  /** The local pose at a share of the way through the last tick. It is valid until the rig builds another. */
  pose(alpha: number): Float32Array {
    const { root } = this;
    const stack = this.rig.stack.reset();
    if (root) {
      root.pose(stack, alpha);
      stack.thin(root.shareAt(alpha));
    } else {
      stack.pushEmpty();
    }
    stack.fillWithRest();
    for (const layer of this.layers) if (!layer.isIdle) layer.pose(stack, alpha);
    this.inertia?.apply(stack.edit(), alpha);
    return stack.result;
  }

  /** Ends every action and closes every window, for good. */
  release(): void {
    for (const layer of this.layers) layer.stopAll(0);
    this.root?.silence(this.tick);
  }

  /** A cut is made and smoothed within one tick, so there is none to save. */
  save(): SavedMixer {
    const { tick, inertia } = this;
    return {
      tick: tick.save(),
      root: this.root?.save(tick) ?? null,
      layers: this.layers.filter(({ isIdle }) => !isIdle).map((layer) => layer.save()),
      inertia: inertia ? { pose: inertia.save(), travelGap: this.travelGap.toArray() } : null,
    };
  }

  load({ tick, root, layers, inertia }: SavedMixer, actions: ReadonlyMap<number, Action>): void {
    this.tick.load(tick);
    if (root) this.root?.load(root, this.tick);
    for (const { index } of layers) this.layer(index);
    for (const layer of this.layers)
      layer.load(
        layers.find(({ index }) => index === layer.index),
        actions,
      );
    this.inertia = inertia ? Inertia.load(this.rig.layout, inertia.pose) : undefined;
    if (inertia) this.travelGap.fromArray(inertia.travelGap);
  }

  private tickPoses(): TickPoses {
    return [this.pose(0).slice(), this.pose(1).slice()];
  }

  private startInertia({ poses, duration }: Cut, droveBefore: number): void {
    const { dt, drive, motion } = this.tick;
    this.cut = this.inertia = undefined;
    this.inertia = Inertia.between(this.rig.layout, poses, this.tickPoses(), duration, Math.abs(dt));
    // Where input moved the character, or will, the controller smooths the change.
    this.travelGap
      .sub(motion.translation)
      .setY(0)
      .multiplyScalar(droveBefore * drive);
  }

  private advanceInertia(inertia: Inertia): void {
    const { dt, motion } = this.tick;
    inertia.advance(Math.abs(dt));
    if (dt !== 0) motion.translation.addScaledVector(this.travelGap, inertia.remainingAt(1));
    if (inertia.isOver) this.inertia = undefined;
  }
}

/** Weights that sum to 1 may miss it by a rounding error, through which nothing should be heard. */
function uncovered(cover: number): number {
  return cover > 1 - 1e-9 ? 0 : 1 - cover;
}
