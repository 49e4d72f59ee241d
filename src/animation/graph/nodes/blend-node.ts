import type { Tick } from '../../playback/tick.js';
import type { PoseRecipe } from '../../pose/pose-recipe.js';
import type { SavedBlend } from '../../saving/saved-animator.js';
import { Mix, type BlendSpace } from '../spaces/blend-space.js';
import { ClipNode } from './clip-node.js';
import type { Flow } from './flow.js';
import { GraphNode, type NodeSpec } from './graph-node.js';
import { MachineNode } from './machine-node.js';
import { SyncGroup } from './sync-group.js';

/** A state machine starts and stops its own clips, so they cannot follow a phase from above. */
function findClips(nodes: readonly GraphNode[], found: ClipNode[] = []): ClipNode[] {
  for (const node of nodes) {
    if (node instanceof ClipNode) found.push(node);
    else if (!(node instanceof MachineNode)) findClips(node.children, found);
  }
  return found;
}

/** The weighted mean of its children. In a blend space, parameters give the weights. */
export class BlendNode extends GraphNode {
  private readonly mix: Mix;
  private readonly group: SyncGroup | undefined;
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

  override restart(tick: Tick): void {
    super.restart(tick);
    this.group?.restart();
  }

  handDown(tick: Tick, flow: Flow): void {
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
      child.handDown(tick, own);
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
      children: this.children.map((child) => child.save(tick)),
      weighted: this.hadWeight.flatMap((hasWeight, index) => (hasWeight ? index : [])),
      active: this.active.slice(0, this.activeCount),
      phase: Number.isNaN(phase) ? null : phase,
    };
  }

  protected loadOwn({ children, weighted, active, phase }: SavedBlend, tick: Tick): void {
    this.children.forEach((child, index) => {
      child.load(children[index], tick);
      this.hadWeight[index] = weighted.includes(index);
    });
    active.forEach((index, rank) => (this.active[rank] = index));
    this.activeCount = active.length;
    if (this.group) this.group.phase = phase ?? NaN;
  }

  protected outlineOwn(): unknown[] {
    return [this.space ? 'space' : 'blend', !!this.group];
  }

  /** Lists the points that have weight, and for one more tick those that have just lost it. */
  private activate(space: BlendSpace, tick: Tick): void {
    const { mix, hadWeight } = this;
    space.place(tick.parameters, mix);
    this.activeCount = 0;
    for (let index = 0; index < hadWeight.length; index++) {
      const hasWeight = mix.weights[index] > 0;
      if (hasWeight || hadWeight[index]) this.active[this.activeCount++] = index;
      hadWeight[index] = hasWeight;
    }
  }
}
