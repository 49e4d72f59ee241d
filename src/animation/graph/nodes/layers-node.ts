import type { Playback } from '../../playback/playback.js';
import type { Tick } from '../../playback/tick.js';
import type { PoseRecipe } from '../../pose/pose-recipe.js';
import type { SavedLayers } from '../../saving/saved-animator.js';
import type { Flow } from './flow.js';
import { GraphNode, type NodeSpec } from './graph-node.js';

/** A base, and children that each override what is beneath them or, if `adds`, add to it. */
export class LayersNode extends GraphNode {
  constructor(
    spec: NodeSpec,
    children: readonly GraphNode[],
    private readonly adds: boolean,
  ) {
    super(spec, children);
  }

  get type(): string {
    return 'layers';
  }

  override get leader(): Playback | undefined {
    return this.children[0].leader;
  }

  propagateWeights(tick: Tick, flow: Flow): void {
    let showing = 1;
    let showingAtRoot = 1;
    for (let index = this.children.length - 1; index >= 0; index--) {
      const child = this.children[index];
      const own = this.branch(flow);
      own.influence *= child.share * showing;
      own.rootShare *= child.share * showingAtRoot;
      child.propagateWeights(tick, own);
      if (this.adds) continue;
      showing *= 1 - child.share * child.cover;
      showingAtRoot *= 1 - child.share * child.rootCover;
    }
  }

  protected weigh(tick: Tick): void {
    this.cover = this.rootCover = 0;
    for (let index = 0; index < this.children.length; index++) {
      const child = this.children[index];
      child.readWeight(tick);
      const share = Math.min(1, child.currentWeight);
      child.lastShare = this.isWaking ? share : child.share;
      child.share = share;
      child.update(tick);
      if (this.adds && index > 0) continue;
      this.cover += (1 - this.cover) * child.share * child.cover;
      this.rootCover += (1 - this.rootCover) * child.share * child.rootCover;
    }
  }

  protected saveOwn(tick: Tick): SavedLayers {
    return { nodes: this.children.map((child) => child.save(tick)) };
  }

  protected loadOwn({ nodes }: SavedLayers, tick: Tick): void {
    this.loadChildren(nodes, tick);
  }

  protected build(recipe: PoseRecipe): void {
    const { children } = this;
    if (children[0].offer(recipe)) recipe.thin();
    else recipe.pushEmpty();
    for (let index = 1; index < children.length; index++) {
      if (!children[index].offer(recipe)) continue;
      if (this.adds) recipe.add();
      else recipe.overlay();
    }
  }
}
