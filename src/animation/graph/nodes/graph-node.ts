import type { SavedFields } from '../../../common/saved.js';
import type { Playback } from '../../playback/playback.js';
import type { Tick } from '../../playback/tick.js';
import type { PoseRecipe } from '../../pose/pose-recipe.js';
import type { Mask } from '../../rig/mask.js';
import { matchNodes } from '../../saving/match-nodes.js';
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
 * 3. `propagateWeights`: the shares multiply down to the clips, which enlist their clocks with the tick.
 *
 * The last two are a weighing. Once nothing that they read has changed for a while the graph is settled, and
 * ticks skip them, so whatever changes their input must `markDirty` the tick. A frame calls `offer`, which changes nothing.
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
  isWaking = true;
  private updatedAt = -1;

  constructor(
    readonly spec: NodeSpec,
    /** Those that have been made. */
    public children: readonly GraphNode[],
  ) {
    this.weight = spec.weight;
    this.decides = children.some(isDeciding);
  }

  /** What saved state calls this kind of node. */
  abstract get type(): string;

  /** What tells it from its siblings in saved state. */
  get label(): string | null {
    return this.spec.name ?? null;
  }

  /** Whether it starts and stops its own clips, so that they cannot follow a sync group above it. */
  get ownsClocks(): boolean {
    return false;
  }

  /** The clip with the most weight beneath this node. */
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

  /** Pushes its pose, and sets the recipe's weight to its share. With no share, it pushes nothing and returns false. */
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

  /** Zeroes its clips' influence and closes their windows, because it has stopped playing. */
  silence(tick: Tick): void {
    for (const child of this.children) child.silence(tick);
  }

  /** Visits the clips beneath it that have some influence. */
  forEachPlaying(visit: (playback: Playback) => void): void {
    for (let index = 0; index < this.children.length; index++) this.children[index].forEachPlaying(visit);
  }

  /** This node and all beneath it. */
  list(): GraphNode[] {
    return [this, ...this.allChildren().flatMap((child) => child.list())];
  }

  /** As `list`, without the machine states that have not been made yet. */
  listMade(): GraphNode[] {
    return [this, ...this.children.flatMap((child) => child.listMade())];
  }

  /** The rest of its members are worked out afresh by each tick that reads them. */
  save(tick: Tick): SavedNode {
    return {
      type: this.type,
      name: this.label,
      // Adding 0 turns a negative zero into a plain one.
      weight: this.share + 0,
      previousWeight: this.lastShare + 0,
      running: this.updatedAt === tick.weighings,
      data: this.saveOwn(tick),
    };
  }

  /** Whether saved state is that of a node like this one. */
  accepts({ type, name }: SavedNode): boolean {
    return type === this.type && (type !== 'clip' || name === this.label);
  }

  /** With no state, or that of another kind of node, it starts over: it was added to the graph after the save. */
  load(saved: SavedNode | undefined, tick: Tick): void {
    if (!saved || !this.accepts(saved)) {
      this.silence(tick);
      this.restart(tick);
      this.share = this.lastShare = 0;
      return;
    }
    this.share = saved.weight;
    this.lastShare = saved.previousWeight;
    this.updatedAt = saved.running ? tick.weighings : -1;
    this.loadOwn(saved.data, tick);
  }

  abstract propagateWeights(tick: Tick, flow: Flow): void;

  protected abstract saveOwn(tick: Tick): SavedFields;

  protected abstract loadOwn(saved: SavedFields, tick: Tick): void;

  /** Sets its children's shares, updates those that matter, and sets its own covers. */
  protected abstract weigh(tick: Tick): void;

  protected abstract build(recipe: PoseRecipe): void;

  /** Loads each child from its counterpart, and returns the index of each one's, or -1. */
  protected loadChildren(saved: readonly SavedNode[], tick: Tick): number[] {
    const matches = matchNodes(this.children, saved);
    this.children.forEach((child, index) => child.load(saved[matches[index]], tick));
    return matches;
  }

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
