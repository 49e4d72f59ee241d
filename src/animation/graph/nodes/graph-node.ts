import type { Playback } from '../../playback/playback.js';
import type { Tick } from '../../playback/tick.js';
import type { PoseStack } from '../../pose/pose-stack.js';
import type { Mask } from '../../rig/mask.js';

/** What every character's copy of a node shares. */
export interface NodeSpec {
  name: string | undefined;
  weight: number;
  /** The parameter that gives the weight, or -1. */
  weightSlot: number;
  mask: Mask | undefined;
}

/** Makes one character's copy of a node and of all beneath it. */
export type Blueprint<Node extends GraphNode = GraphNode> = () => Node;

/**
 * One character's state of one node. A tick makes three passes over the tree:
 *
 * 1. `decide`: state machines pick transitions, while the old pose can still be sampled.
 * 2. `update`: nodes share themselves out among their children, and learn how much those cover.
 * 3. `advance`: the shares multiply down to the clips, whose clocks move.
 *
 * A frame then calls `pose`, which reads that state and changes none of it.
 */
export abstract class GraphNode {
  weight: number;
  /** What its parent gave it, its own weight included: at the last tick's end, and at its start. */
  share = 0;
  lastShare = 0;
  /** How far it hides what is beneath: everywhere, and at the root. */
  cover = 1;
  rootCover = 1;
  // What its parent hands down before `advance`. `rate` scales time, and `heading` turns travel.
  influence = 0;
  rootShare = 0;
  rate = 1;
  heading = 0;
  /** It is, or holds, a state machine. */
  decides: boolean;
  /** It was not updated in the tick before, so it has no past to interpolate from. */
  protected isWaking = true;
  private updatedAt = -1;

  constructor(
    readonly spec: NodeSpec,
    readonly children: readonly GraphNode[],
  ) {
    this.weight = spec.weight;
    this.decides = children.some(({ decides }) => decides);
  }

  /** The clip with most say beneath this node. */
  get leader(): Playback | undefined {
    let heaviest: GraphNode | undefined;
    for (const child of this.children) if (child.share > (heaviest?.share ?? 0)) heaviest = child;
    return heaviest?.leader;
  }

  currentWeight({ parameters }: Tick): number {
    return this.spec.weightSlot < 0 ? this.weight : Math.max(0, parameters[this.spec.weightSlot]);
  }

  shareAt(alpha: number): number {
    return this.lastShare + (this.share - this.lastShare) * alpha;
  }

  decide(tick: Tick): void {
    if (this.decides) for (const child of this.children) child.decide(tick);
  }

  update(tick: Tick): void {
    this.isWaking = this.updatedAt !== tick.count - 1;
    this.updatedAt = tick.count;
    this.weigh(tick);
    const { mask } = this.spec;
    if (!mask) return;
    this.cover *= mask.least;
    this.rootCover *= mask.root;
  }

  /** Pushes its pose on the stack. */
  pose(stack: PoseStack, alpha: number): void {
    this.build(stack, alpha);
    if (this.spec.mask) stack.thin(1, this.spec.mask);
  }

  /** Goes back to how it was before it first played. */
  restart(tick: Tick): void {
    this.updatedAt = -1;
    for (const child of this.children) child.restart(tick);
  }

  /** It will not be advanced for a while. */
  silence(tick: Tick): void {
    for (const child of this.children) child.silence(tick);
  }

  /** This node and all beneath it. */
  list(): GraphNode[] {
    return [this, ...this.children.flatMap((child) => child.list())];
  }

  abstract advance(tick: Tick): void;

  /** Sets its children's shares, updates those that matter, and sets its own covers. */
  protected abstract weigh(tick: Tick): void;

  protected abstract build(stack: PoseStack, alpha: number): void;

  protected give(child: GraphNode, share: number): void {
    child.lastShare = this.isWaking ? share : child.share;
    child.share = share;
  }

  /** Hands a child these parts of this node's own influence and root share. */
  protected handDown(child: GraphNode, influence: number, rootShare: number): void {
    child.influence = this.influence * influence;
    child.rootShare = this.rootShare * rootShare * (this.spec.mask?.root ?? 1);
    child.rate = this.rate;
    child.heading = this.heading;
  }

  /** Pushes the normalised blend of the children that have a share. False if none has. */
  protected blendChildren(stack: PoseStack, alpha: number): boolean {
    let members = 0;
    for (const child of this.children) {
      const share = child.shareAt(alpha);
      if (share <= 0) continue;
      child.pose(stack, alpha);
      stack.blend(members++, share);
    }
    if (members === 0) stack.pushEmpty();
    return members > 0;
  }
}
