import { MathUtils } from 'three';
import { FASTEST_PLAYBACK } from '../../playback/playback-options.js';
import type { Playback } from '../../playback/playback.js';
import type { Tick } from '../../playback/tick.js';
import type { PoseStack } from '../../pose/pose-stack.js';
import { saveClip } from '../../saving/identity.js';
import type { SavedPlayback } from '../../saving/saved-animator.js';
import { GraphNode, type NodeSpec } from './graph-node.js';
import type { SyncGroup } from './sync-group.js';

export class ClipNode extends GraphNode {
  /** The group that moves its clock, if it does not move its own. */
  group: SyncGroup | undefined;

  constructor(
    spec: NodeSpec,
    readonly playback: Playback,
    /** The parameter that gives its speed, or -1. */
    private readonly speedSlot: number,
  ) {
    super(spec, []);
  }

  override get leader(): Playback {
    return this.playback;
  }

  /** Seconds of clip for each second of the tick. */
  get pace(): number {
    return MathUtils.clamp(this.rate * this.playback.speed, -FASTEST_PLAYBACK, FASTEST_PLAYBACK);
  }

  override readWeight(tick: Tick): void {
    super.readWeight(tick);
    this.currentWeight *= this.playback.weight;
  }

  override restart(tick: Tick): void {
    super.restart(tick);
    this.playback.replay();
  }

  override silence(tick: Tick): void {
    this.playback.influence = this.playback.rootShare = 0;
    this.playback.cursor?.close(tick, true);
  }

  advance(tick: Tick): void {
    const { playback } = this;
    playback.influence = this.influence;
    playback.audible = this.influence > 0;
    playback.rootShare = this.rootShare * this.rootCover;
    playback.heading = this.heading;
    if (this.group) this.group.enlist(this, this.isWaking);
    else playback.advance(tick, tick.dt * this.pace);
  }

  protected weigh({ parameters }: Tick): void {
    this.cover = this.rootCover = 1;
    if (this.speedSlot < 0) return;
    this.playback.speed = MathUtils.clamp(parameters[this.speedSlot], -FASTEST_PLAYBACK, FASTEST_PLAYBACK);
  }

  protected saveOwn(): SavedPlayback {
    return this.playback.save();
  }

  protected loadOwn(saved: SavedPlayback): void {
    this.playback.load(saved);
  }

  protected outlineOwn(): unknown[] {
    return ['clip', saveClip(this.playback.clip), this.playback.passes];
  }

  protected build(stack: PoseStack, alpha: number): void {
    stack.pushClip(this.playback.clip.frames.address, this.playback.timeAt(alpha));
  }
}
