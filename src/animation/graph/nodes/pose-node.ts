import type { SavedFields } from '../../../common/saved.js';
import { Clip } from '../../clip/clip.js';
import { RootDelta } from '../../motion/root-delta.js';
import type { Animator } from '../../playback/animator.js';
import { Playback } from '../../playback/playback.js';
import type { Tick } from '../../playback/tick.js';
import { writeJoint, type JointTransform, type PosePart } from '../../pose/pose-layout.js';
import type { PoseRecipe } from '../../pose/pose-recipe.js';
import type { Rig } from '../../rig/rig.js';
import type { NodePose, PoseKind, PoseNodeUpdate } from '../pose-kind.js';
import type { Flow } from './flow.js';
import { GraphNode, type Blueprint, type NodeSpec } from './graph-node.js';

/** A clip of one frame, which each character writes just before the kernel reads it. */
class Canvas implements NodePose {
  alpha = 1;
  readonly clip: Clip;
  /** The parts that no pose has yet moved. The kernel skips those. */
  private resting: PosePart[];

  constructor(
    private readonly rig: Rig,
    name: string,
  ) {
    this.clip = new Clip(rig, { name, duration: 0, tracks: [] });
    rig.stack.markAnimated(rig.layout.parts.filter(({ isRotation }) => isRotation));
    this.resting = rig.layout.parts.filter(({ isRotation }) => !isRotation);
  }

  begin(alpha: number): void {
    this.alpha = alpha;
    this.clip.frames.constants.floats.set(this.rig.restPose);
  }

  setLocal(joint: number, transform: JointTransform): void {
    writeJoint(this.clip.frames.constants.floats, joint, transform);
  }

  end(): void {
    if (!this.resting.some(this.hasMoved)) return;
    this.rig.stack.markAnimated(this.resting.filter(this.hasMoved));
    this.resting = this.resting.filter((part) => !this.hasMoved(part));
  }

  private readonly hasMoved = ({ at, floats }: PosePart): boolean => {
    const values = this.clip.frames.constants.floats;
    for (let index = at; index < at + floats; index++)
      if (values[index] !== this.rig.restPose[index]) return true;
    return false;
  };
}

/** A leaf whose pose and root motion come from a user's `PoseKind`. */
class PoseNode<Options> extends GraphNode implements PoseNodeUpdate<Options> {
  readonly playback: Playback;
  readonly motion = new RootDelta();
  /** Undefined until its animator has been made. */
  private tick: Tick | undefined;
  private isFailing = false;

  constructor(
    spec: NodeSpec,
    private readonly kind: PoseKind<Options>,
    readonly options: Options,
    private readonly canvas: Canvas,
  ) {
    super(spec, []);
    this.playback = new Playback(canvas.clip, { loop: true });
  }

  get type(): string {
    return this.canvas.clip.name;
  }

  get animator(): Animator {
    return this.tick!.animator!;
  }

  get dt(): number {
    return this.tick!.dt;
  }

  override get leader(): Playback {
    return this.playback;
  }

  override silence(): void {
    this.playback.influence = this.playback.rootShare = 0;
  }

  override forEachPlaying(visit: (playback: Playback) => void): void {
    if (this.playback.influence > 0) visit(this.playback);
  }

  propagateWeights(tick: Tick, flow: Flow): void {
    this.playback.influence = flow.influence;
    this.playback.rootShare = flow.rootShare * this.rootCover;
    tick.enlist(this);
  }

  run(tick: Tick): void {
    const { motion } = this;
    const { rootShare } = this.playback;
    if (!tick.animator) return;
    motion.clear();
    try {
      this.kind.update(this);
      this.isFailing = false;
    } catch (error) {
      if (!this.isFailing) (tick.errors ??= []).push(error as Error);
      this.isFailing = true;
    }
    tick.drive += rootShare;
    tick.steering -= rootShare;
    tick.motion.translation.addScaledVector(motion.translation, rootShare);
    tick.motion.yaw += motion.yaw * rootShare;
  }

  step(foot: 'left' | 'right'): void {
    const { clip, rootShare, influence: weight } = this.playback;
    if (rootShare > 0.5 && this.tick!.audience.footstep)
      this.tick!.events.push({ type: 'footstep', foot, clip, weight });
  }

  protected weigh(tick: Tick): void {
    // A settled graph would keep its recipe, and not ask for the pose again.
    tick.markDirty();
    this.tick = tick;
    this.cover = this.rootCover = 1;
  }

  protected build(recipe: PoseRecipe): void {
    const { canvas } = this;
    canvas.begin(recipe.alpha);
    if (this.tick?.animator) this.kind.pose(this, canvas);
    canvas.end();
    recipe.pushClip(this.playback);
  }

  protected saveOwn(): SavedFields {
    const { influence, rootShare } = this.playback;
    // Whatever is no clip and no machine is saved with a list of children.
    return { nodes: [], influence, rootShare };
  }

  protected loadOwn({ influence, rootShare }: SavedFields, tick: Tick): void {
    this.tick = tick;
    Object.assign(this.playback, { influence, rootShare });
  }
}

export function compilePoseNode<Options>(
  kind: PoseKind<Options>,
  options: Options & { type: string },
  spec: NodeSpec,
  rig: Rig,
): Blueprint {
  const canvas = new Canvas(rig, options.type);
  return () => new PoseNode<Options>(spec, kind, options, canvas);
}
