import type { Tick } from '../../playback/tick.js';
import type { PoseRecipe } from '../../pose/pose-recipe.js';
import type { SavedBlend } from '../../saving/saved-animator.js';
import { Mix, type BlendSpace } from '../spaces/blend-space.js';
import { ClipNode } from './clip-node.js';
import type { Flow } from './flow.js';
import { GraphNode, type NodeSpec } from './graph-node.js';
import { SyncGroup } from './sync-group.js';

/** The clips beneath these nodes that a sync group may take over. */
function findClips(nodes: readonly GraphNode[], found: ClipNode[] = []): ClipNode[] {
  for (const node of nodes) {
    if (node instanceof ClipNode) found.push(node);
    else if (!node.ownsClocks) findClips(node.children, found);
  }
  return found;
}

/** The weighted mean of its children. In a blend space, parameters give the weights. */
export class BlendNode extends GraphNode {
  protected readonly mix: Mix;
  protected readonly group: SyncGroup | undefined;
  /** The children to visit. A space skips its far points, and a plain blend keeps every clock running. */
  private readonly active: number[];
  private activeCount: number;
  private readonly hadWeight: boolean[];
  private readonly pacedPoints: number;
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
    this.active = children.map((_, index) => index);
    this.activeCount = children.length;
    this.hadWeight = children.map(() => false);
    this.pacedPoints = space?.pacedPoints ?? 0;
    this.group = sync ? new SyncGroup(findClips(children)) : undefined;
  }

  get type(): string {
    return 'blend';
  }

  override restart(tick: Tick): void {
    super.restart(tick);
    this.group?.restart();
  }

  propagateWeights(tick: Tick, flow: Flow): void {
    const { children, mix } = this;
    this.group?.clear();
    for (let rank = 0; rank < this.activeCount; rank++) {
      const index = this.active[rank];
      const child = children[index];
      const own = this.branch(flow);
      own.influence *= child.share;
      own.rootShare *= child.share * this.rootScale;
      if (index < this.pacedPoints) own.rate *= mix.rate;
      own.heading += mix.headings[index];
      child.propagateWeights(tick, own);
    }
    if (this.group) tick.enlist(this.group);
  }

  protected weigh(tick: Tick): void {
    const { children, active } = this;
    const { weights } = this.mix;
    if (this.space) this.activate(this.space, tick);
    let total = 0;
    for (let rank = 0; rank < this.activeCount; rank++) {
      const child = children[active[rank]];
      child.readWeight(tick);
      total += weights[active[rank]] * child.currentWeight;
    }

    let atRoot = 0;
    this.cover = this.rootCover = 0;
    for (let rank = 0; rank < this.activeCount; rank++) {
      const child = children[active[rank]];
      const share = total > 0 ? (weights[active[rank]] * child.currentWeight) / total : 0;
      child.lastShare = this.isWaking ? share : child.share;
      child.share = share;
      child.update(tick);
      if (share === 0) continue;
      atRoot += share * child.rootCover;
      this.cover = Math.max(this.cover, child.cover);
      this.rootCover = Math.max(this.rootCover, child.rootCover);
    }
    this.rootScale = atRoot > 0 ? this.rootCover / atRoot : 0;
  }

  protected build(recipe: PoseRecipe): void {
    let members = 0;
    for (let rank = 0; rank < this.activeCount; rank++) {
      if (this.children[this.active[rank]].offer(recipe)) recipe.blend(members++);
    }
    if (members === 0) recipe.pushEmpty();
  }

  protected saveOwn(tick: Tick): SavedBlend {
    const phase = this.group?.phase ?? NaN;
    return {
      nodes: this.children.map((child) => child.save(tick)),
      withWeight: this.hadWeight.flatMap((hasWeight, index) => (hasWeight ? index : [])),
      visited: this.active.slice(0, this.activeCount),
      syncPhase: Number.isNaN(phase) ? null : phase,
    };
  }

  protected loadOwn({ nodes, withWeight, visited, syncPhase }: SavedBlend, tick: Tick): number[] {
    const matches = this.loadChildren(nodes, tick);
    this.activeCount = 0;
    matches.forEach((match, index) => {
      this.hadWeight[index] = withWeight.includes(match);
      if (!this.space || visited.includes(match)) this.active[this.activeCount++] = index;
    });
    if (this.group) this.group.phase = syncPhase ?? NaN;
    return matches;
  }

  protected place(space: BlendSpace, tick: Tick): void {
    space.place(tick.parameters, this.mix);
  }

  /** Lists the points that have weight, and for one more tick those that have just lost it. */
  private activate(space: BlendSpace, tick: Tick): void {
    const { mix, hadWeight } = this;
    this.place(space, tick);
    this.activeCount = 0;
    for (let index = 0; index < hadWeight.length; index++) {
      const hasWeight = mix.weights[index] > 0;
      if (hasWeight || hadWeight[index]) this.active[this.activeCount++] = index;
      hadWeight[index] = hasWeight;
    }
  }
}
