import { Span } from '../../motion/root-delta.js';
import type { Tick } from '../../playback/tick.js';
import type { Locomotion } from '../gait-player.js';
import type { BlendSpace } from '../spaces/blend-space.js';
import { BlendNode } from './blend-node.js';
import { ClipNode } from './clip-node.js';
import type { Flow } from './flow.js';
import type { GraphNode, NodeSpec } from './graph-node.js';

/** A blend of gaits that the animator's `gaitPlayer` may take over. */
export class LocomotionNode extends BlendNode {
  /** Made when a player first needs it. */
  private view: (Locomotion & { dt: number; phases: Span }) | undefined;

  constructor(spec: NodeSpec, children: readonly GraphNode[], space: BlendSpace) {
    super(spec, children, space, true);
  }

  override propagateWeights(tick: Tick, flow: Flow): void {
    const own = flow.branch();
    own.hasGaitPlayer ||= tick.gaitPlayer !== undefined;
    super.propagateWeights(tick, own);
  }

  protected override place(space: BlendSpace, tick: Tick): void {
    const { mix } = this;
    this.group!.given = undefined;
    if (!tick.gaitPlayer) return super.place(space, tick);
    // Nothing tells when a player would answer otherwise, so the graph never settles.
    tick.markDirty();
    const view = (this.view ??= this.createView(space));
    view.dt = tick.dt;
    if (!tick.gaitPlayer.play(view)) return super.place(space, tick);
    this.group!.given = view.phases;
    mix.speed = NaN;
    mix.rate = 1;
  }

  private createView({ pacedPoints }: BlendSpace): Locomotion & { dt: number; phases: Span } {
    const clips = this.children.map((child) => (child instanceof ClipNode ? child.playback.clip : undefined));
    const gaits = clips.slice(0, pacedPoints).map((clip) => clip!);
    return { gaits, idle: clips[pacedPoints], weights: this.mix.weights, phases: new Span(), dt: 0 };
  }
}
