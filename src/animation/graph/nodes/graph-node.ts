import type { SavedFields } from '../../../common/saved.js';
import type { Playback } from '../../playback/playback.js';
import type { Tick } from '../../playback/tick.js';
import type { PoseStack } from '../../pose/pose-stack.js';
import type { Mask } from '../../rig/mask.js';
import type { SavedNode } from '../../saving/saved-animator.js';

/**
 * Engines store a field that starts as 0 as an integer, and change that class by class as fractions turn up.
 * Shared code then boxes what it reads. A negative zero makes the field a float in every kind of node.
 */
const ZERO = -0;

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
  weight = ZERO;
  /** Its own weight, or its parameter's. */
  currentWeight = ZERO;
  /** What its parent gave it, its own weight included: at the last tick's end, and at its start. */
  share = ZERO;
  lastShare = ZERO;
  /** How far it hides what is beneath: everywhere, and at the root. */
  cover = ZERO;
  rootCover = ZERO;
  // What its parent hands down before `advance`. `rate` scales time, and `heading` turns travel.
  influence = ZERO;
  rootShare = ZERO;
  rate = ZERO;
  heading = ZERO;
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
    this.rate = 1;
    this.decides = children.some(({ decides }) => decides);
  }

  /** The clip with most say beneath this node. */
  get leader(): Playback | undefined {
    let heaviest: GraphNode | undefined;
    for (const child of this.children) if (!heaviest || child.share > heaviest.share) heaviest = child;
    return heaviest?.leader;
  }

  /** Brings `currentWeight` up to date. */
  readWeight({ parameters }: Tick): void {
    const { weightSlot } = this.spec;
    this.currentWeight = weightSlot < 0 ? this.weight : Math.max(0, parameters[weightSlot]);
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

  /** Joins its pose, if it has a share, to the blend that has this many members. Returns how many it then has. */
  joinBlend(stack: PoseStack, alpha: number, members: number): number {
    const share = this.shareAt(alpha);
    if (share <= 0) return members;
    this.pose(stack, alpha);
    stack.blend(members, share);
    return members + 1;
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

  /** The rest of its members are worked out afresh by each tick that reads them. */
  save(tick: Tick): SavedNode {
    const isAwake = this.updatedAt === tick.count;
    return { share: this.share + 0, lastShare: this.lastShare + 0, isAwake, own: this.saveOwn(tick) };
  }

  load(saved: SavedNode, tick: Tick): void {
    this.share = saved.share;
    this.lastShare = saved.lastShare;
    this.updatedAt = saved.isAwake ? tick.count : -1;
    this.loadOwn(saved.own, tick);
  }

  /** What must be the same in another graph for this one's saved state to fit it. */
  outline(): unknown[] {
    const { name, weightSlot } = this.spec;
    return [name, weightSlot, this.outlineOwn(), this.children.map((child) => child.outline())];
  }

  abstract advance(tick: Tick): void;

  protected abstract saveOwn(tick: Tick): SavedFields;

  protected abstract loadOwn(saved: SavedFields, tick: Tick): void;

  protected abstract outlineOwn(): unknown[];

  /** Sets its children's shares, updates those that matter, and sets its own covers. */
  protected abstract weigh(tick: Tick): void;

  protected abstract build(stack: PoseStack, alpha: number): void;

  /** Hands a child these parts of this node's own influence and root share. */
  protected handDown(child: GraphNode, influence: number, rootShare: number): void {
    child.influence = this.influence * influence;
    child.rootShare = this.rootShare * rootShare * (this.spec.mask?.root ?? 1);
    child.rate = this.rate;
    child.heading = this.heading;
  }
}
