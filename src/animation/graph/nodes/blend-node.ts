import type { Tick } from '../../playback/tick.js';
import type { PoseStack } from '../../pose/pose-stack.js';
import { Mix, type BlendSpace } from '../spaces/blend-space.js';
import { ClipNode } from './clip-node.js';
import { GraphNode, type NodeSpec } from './graph-node.js';
import { MachineNode } from './machine-node.js';
import { SyncGroup } from './sync-group.js';

/** A state machine starts and stops its own clips, so they cannot follow a phase from above. */
function clipsBeneath(node: GraphNode): ClipNode[] {
  if (node instanceof ClipNode) return [node];
  return node instanceof MachineNode ? [] : node.children.flatMap(clipsBeneath);
}

/** The weighted mean of its children. In a blend space, parameters give the weights. */
export class BlendNode extends GraphNode {
  private readonly mix: Mix;
  private readonly group: SyncGroup | undefined;
  /** Turns a child's share into its share of root motion. */
  private rootScale = 0;

  constructor(
    spec: NodeSpec,
    children: readonly GraphNode[],
    private readonly space: BlendSpace | undefined,
    sync: boolean,
  ) {
    super(spec, children);
    this.mix = new Mix(children.length);
    this.group = sync ? new SyncGroup(children.flatMap(clipsBeneath)) : undefined;
  }

  override restart(tick: Tick): void {
    super.restart(tick);
    this.group?.restart();
  }

  advance(tick: Tick): void {
    const { children, mix } = this;
    for (let index = 0; index < children.length; index++) {
      const child = children[index];
      if (!this.isActive(child)) continue;
      this.handDown(child, child.share, child.share * this.rootScale);
      if (mix.paced[index]) child.rate *= mix.rate;
      child.heading += mix.headings[index];
      child.advance(tick);
    }
    this.group?.advance(tick);
  }

  protected weigh(tick: Tick): void {
    const { children } = this;
    const { weights } = this.mix;
    this.space?.place(tick.parameters, this.mix);
    let total = 0;
    for (let index = 0; index < children.length; index++) {
      if (!this.space) weights[index] = 1;
      if (weights[index] > 0) total += weights[index] *= children[index].currentWeight(tick);
    }

    let atRoot = 0;
    this.cover = this.rootCover = 0;
    for (let index = 0; index < children.length; index++) {
      const child = children[index];
      const hadShare = child.share > 0;
      this.give(child, total > 0 ? weights[index] / total : 0);
      if (this.isActive(child)) child.update(tick);
      else if (hadShare) child.silence(tick);
      if (child.share === 0) continue;
      atRoot += child.share * child.rootCover;
      this.cover = Math.max(this.cover, child.cover);
      this.rootCover = Math.max(this.rootCover, child.rootCover);
    }
    this.rootScale = atRoot > 0 ? this.rootCover / atRoot : 0;
  }

  protected build(stack: PoseStack, alpha: number): void {
    this.blendChildren(stack, alpha);
  }

  /** A space skips its far points. A plain blend keeps every clock running, so that its clips stay aligned. */
  private isActive(child: GraphNode): boolean {
    return child.share > 0 || child.lastShare > 0 || !this.space;
  }
}
