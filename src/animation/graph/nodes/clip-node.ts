import { FASTEST_PLAYBACK } from '../../playback/playback-options.js';
import type { Playback } from '../../playback/playback.js';
import type { Tick } from '../../playback/tick.js';
import type { PoseRecipe } from '../../pose/pose-recipe.js';
import type { SavedPlayback } from '../../saving/saved-animator.js';
import type { Flow } from './flow.js';
import { GraphNode, type NodeSpec } from './graph-node.js';
import type { SyncGroup } from './sync-group.js';

const NO_CHILDREN: readonly GraphNode[] = [];

export class ClipNode extends GraphNode {
  /** The group that moves its clock, if it does not move its own. */
  group: SyncGroup | undefined;

  constructor(
    spec: NodeSpec,
    readonly playback: Playback,
    /** The parameter that gives its speed, or -1. */
    private readonly speedSlot: number,
  ) {
    super(spec, NO_CHILDREN);
  }

  get type(): string {
    return 'clip';
  }

  override get label(): string {
    return this.playback.clip.name;
  }

  override get leader(): Playback {
    return this.playback;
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

  override forEachPlaying(visit: (playback: Playback) => void): void {
    if (this.playback.influence > 0) visit(this.playback);
  }

  propagateWeights(tick: Tick, flow: Flow): void {
    const { playback } = this;
    playback.influence = flow.influence;
    playback.audible = flow.influence > 0;
    playback.rootShare = flow.rootShare * this.rootCover;
    playback.heading = flow.heading;
    playback.pace = Math.max(-FASTEST_PLAYBACK, Math.min(flow.rate * playback.speed, FASTEST_PLAYBACK));
    playback.hasGaitPlayer = flow.hasGaitPlayer;
    playback.isWaking = this.isWaking;
    playback.graphTick = tick;
    if (this.group) this.group.enlist(playback);
    else tick.enlist(playback);
  }

  protected weigh({ parameters }: Tick): void {
    this.cover = this.rootCover = 1;
    if (this.speedSlot >= 0) this.playback.readSpeed(parameters, this.speedSlot);
  }

  protected saveOwn(): SavedPlayback {
    return this.playback.save();
  }

  protected loadOwn(saved: SavedPlayback): void {
    this.playback.load(saved);
  }

  protected build(recipe: PoseRecipe): void {
    recipe.pushClip(this.playback);
  }
}
