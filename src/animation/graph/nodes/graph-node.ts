import type { SavedFields } from '../../../common/saved.js';
import type { Playback } from '../../playback/playback.js';
import type { Tick } from '../../playback/tick.js';
import type { PoseRecipe } from '../../pose/pose-recipe.js';
import type { Mask } from '../../rig/mask.js';
import type { SavedNode } from '../../saving/saved-animator.js';
import type { Flow } from './flow.js';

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

const isDeciding = ({ decides }: GraphNode): boolean => decides;

/** Makes one character's copy of a node and of all beneath it. */
export type Blueprint<Node extends GraphNode = GraphNode> = () => Node;

/**
 * One character's state of one node. A tick makes up to three passes over the tree, and then runs the clocks:
 *
 * 1. `decide`: state machines pick transitions, while the old pose can still be sampled.
 * 2. `update`: nodes share themselves out among their children, and learn how much those cover.
 * 3. `handDown`: the shares multiply down to the clips, which enlist their clocks with the tick.
 *
 * The last two are a weighing. Once nothing that they read has changed for a while the graph is settled, and
 * ticks skip them, so whatever changes their input must `stir` the tick. A frame calls `offer`, which changes nothing.
 */
export abstract class GraphNode {
  weight: number;
  /** Its own weight, or its parameter's. */
  currentWeight = ZERO;
  /** What its parent gave it, its own weight included: at the last tick's end, and at its start. */
  share = ZERO;
  lastShare = ZERO;
  /** How far it hides what is beneath: everywhere, and at the root. */
  cover = ZERO;
  rootCover = ZERO;
  /** It is, or holds, a state machine. */
  decides: boolean;
  /** It was not updated in the tick before, so it has no past to interpolate from. */
  protected isWaking = true;
  private updatedAt = -1;

  constructor(
    readonly spec: NodeSpec,
    /** Those that have been made. */
    public children: readonly GraphNode[],
  ) {
    this.weight = spec.weight;
    this.decides = children.some(isDeciding);
  }

  /** The clip with most say beneath this node. */
  get leader(): Playback | undefined {
    let heaviest: GraphNode | undefined;
    for (let index = 0; index < this.children.length; index++) {
      const child = this.children[index];
      if (!heaviest || child.share > heaviest.share) heaviest = child;
    }
    return heaviest?.leader;
  }

  /** Brings `currentWeight` up to date. */
  readWeight({ parameters }: Tick): void {
    const { weightSlot } = this.spec;
    if (weightSlot < 0) this.currentWeight = this.weight;
    else this.currentWeight = Math.max(0, parameters[weightSlot]);
  }

  decide(tick: Tick): void {
    if (this.decides)
      for (let index = 0; index < this.children.length; index++) this.children[index].decide(tick);
  }

  update(tick: Tick): void {
    this.isWaking = this.updatedAt !== tick.weighings - 1;
    this.updatedAt = tick.weighings;
    this.weigh(tick);
    const { mask } = this.spec;
    if (!mask) return;
    this.cover *= mask.least;
    this.rootCover *= mask.root;
  }

  /** Pushes its pose if it has a share, which it leaves as the recipe's weight. */
  offer(recipe: PoseRecipe): boolean {
    const share = this.lastShare + (this.share - this.lastShare) * recipe.alpha;
    if (share <= 0) return false;
    this.build(recipe);
    recipe.mask(this.spec.mask);
    recipe.weight = share;
    return true;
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
    return [this, ...this.allChildren().flatMap((child) => child.list())];
  }

  /** The same, less the states that have not been needed yet. */
  listMade(): GraphNode[] {
    return [this, ...this.children.flatMap((child) => child.listMade())];
  }

  /** The rest of its members are worked out afresh by each tick that reads them. */
  save(tick: Tick): SavedNode {
    const isAwake = this.updatedAt === tick.weighings;
    return { share: this.share + 0, lastShare: this.lastShare + 0, isAwake, own: this.saveOwn(tick) };
  }

  load(saved: SavedNode, tick: Tick): void {
    this.share = saved.share;
    this.lastShare = saved.lastShare;
    this.updatedAt = saved.isAwake ? tick.weighings : -1;
    this.loadOwn(saved.own, tick);
  }

  /** What must be the same in another graph for this one's saved state to fit it. */
  outline(): unknown[] {
    const { name, weightSlot } = this.spec;
    return [name, weightSlot, this.outlineOwn(), this.allChildren().map((child) => child.outline())];
  }

  abstract handDown(tick: Tick, flow: Flow): void;

  protected abstract saveOwn(tick: Tick): SavedFields;

  protected abstract loadOwn(saved: SavedFields, tick: Tick): void;

  protected abstract outlineOwn(): unknown[];

  /** Sets its children's shares, updates those that matter, and sets its own covers. */
  protected abstract weigh(tick: Tick): void;

  protected abstract build(recipe: PoseRecipe): void;

  protected allChildren(): readonly GraphNode[] {
    return this.children;
  }

  /** What goes to one child, before that child's own share of it. */
  protected branch(flow: Flow): Flow {
    const own = flow.branch();
    if (this.spec.mask) own.rootShare *= this.spec.mask.root;
    return own;
  }
}
