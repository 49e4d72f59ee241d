import { Vector3 } from 'three';
import { ClipNode } from '../../../animation/graph/nodes/clip-node.js';
import { stancesOf } from '../../../animation/ik/stances.js';
import type { Animator } from '../../../animation/playback/animator.js';
import type { Playback } from '../../../animation/playback/playback.js';

/** Steps that have less of the pose than this are too small to count as steps. */
const FAINTEST_STEP = 0.05;

/** What the clips that are playing say of one foot. Places are in model space. */
export class Intent {
  /** Whether some clip moves this foot in steps. */
  steps = false;
  /** Seconds until it lands, or 0 while it is down. */
  timeLeft = 0;
  /** Where its ankle will land. */
  readonly landing = new Vector3();
  /** The heights of the ankle and the ball when they bear on the ground. */
  readonly floors = [0, 0];
  hover = 0;
}

/** Reads ahead in a character's clips, to tell when and where each foot will come down. */
export class GaitReader {
  private readonly inGraph: Playback[];
  /** The first `count` have a part in the legs' pose. */
  private readonly heard: Playback[] = [];
  private count = 0;

  /** Each of `feet` is an ankle and a ball. */
  constructor(
    private readonly animator: Animator,
    private readonly feet: readonly (readonly number[])[],
  ) {
    const nodes = animator.mixer.root?.list() ?? [];
    this.inGraph = nodes.filter((node) => node instanceof ClipNode).map(({ playback }) => playback);
  }

  /** Call after each tick, and never within a pose step. */
  listen(): void {
    this.count = 0;
    for (const playback of this.inGraph) this.hear(playback);
    for (const { current } of this.animator.mixer.layers) if (current) this.hear(current);
  }

  /** `dt` is the length of a tick. */
  read(foot: readonly number[], alpha: number, dt: number, out: Intent): void {
    let total = 0;
    let loudest = FAINTEST_STEP;
    out.steps = false;
    out.timeLeft = out.hover = out.floors[0] = out.floors[1] = 0;
    out.landing.set(0, 0, 0);
    for (let index = 0; index < this.count; index++) {
      const playback = this.heard[index];
      const { rootShare: share, stride } = playback;
      const stances = stancesOf(playback.clip, foot);
      const time = playback.timeAt(alpha);
      const swing = stances.swingAt(time);
      total += share;
      out.hover += stances.hover * share;
      for (let part = 0; part < 2; part++) out.floors[part] += stances.floors[part] * share;
      out.landing.addScaledVector((swing ?? stances.swings.at(0))?.landing ?? stances.home, share);
      if (stances.swings.length === 0 || share < loudest || stride === 0) continue;
      loudest = share;
      out.steps = true;
      out.timeLeft = swing ? (stances.timeLeft(swing, time, stride > 0) * dt) / Math.abs(stride) : 0;
    }
    const { rig } = this.animator.clips;
    for (let part = 0; part < 2; part++)
      out.floors[part] = total > 0 ? out.floors[part] / total : rig.restMatrices[foot[part]].elements[13];
    if (total > 0) out.landing.divideScalar(total);
  }

  private hear(playback: Playback): void {
    if (playback.rootShare === 0 || playback.clip.additive) return;
    this.heard[this.count++] = playback;
    for (const foot of this.feet) stancesOf(playback.clip, foot);
  }
}
