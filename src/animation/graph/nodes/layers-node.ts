import type { Playback } from '../../playback/playback.js';
import type { Tick } from '../../playback/tick.js';
import type { PoseStack } from '../../pose/pose-stack.js';
import type { SavedNode } from '../../saving/saved-animator.js';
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

  override get leader(): Playback | undefined {
    return this.children[0].leader;
  }

  advance(tick: Tick): void {
    let showing = 1;
    let showingAtRoot = 1;
    for (let index = this.children.length - 1; index >= 0; index--) {
      const child = this.children[index];
      this.handDown(child, child.share * showing, child.share * showingAtRoot);
      child.advance(tick);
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

  protected saveOwn(tick: Tick): { children: SavedNode[] } {
    return { children: this.children.map((child) => child.save(tick)) };
  }

  protected loadOwn({ children }: { children: SavedNode[] }, tick: Tick): void {
    this.children.forEach((child, index) => child.load(children[index], tick));
  }

  protected outlineOwn(): unknown[] {
    return [this.adds ? 'add' : 'layers'];
  }

  protected build(stack: PoseStack, alpha: number): void {
    const base = this.children[0];
    base.pose(stack, alpha);
    stack.thin(base.shareAt(alpha));
    for (let index = 1; index < this.children.length; index++) {
      const child = this.children[index];
      const share = child.shareAt(alpha);
      if (share <= 0) continue;
      child.pose(stack, alpha);
      if (this.adds) stack.add(share);
      else stack.overlay(share);
    }
  }
}
