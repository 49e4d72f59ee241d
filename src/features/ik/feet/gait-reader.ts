import { Vector3 } from 'three';
import type { Animator, Playback } from '../../../core/index.js';
import { footGuides } from './foot-guide.js';
import { stancesOf } from './stances.js';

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
  /** A guide's share of the pose. Only a guide tells the rest. */
  guided = 0;
  /** Seconds until it lifts, or 0 while it is up. */
  stanceLeft = 0;
  /** Whether the gait has flights, in which both feet are up. */
  runs = false;
  /** How fast the clips themselves turn the body, in rad/s. */
  spin = 0;
  /** How far from `landing` it had better come down. */
  readonly lead = new Vector3();
}

const told = /* @__PURE__ */ new Intent();

function follow(guide: Intent, share: number, isStrongest: boolean, out: Intent): void {
  for (let part = 0; part < 2; part++) out.floors[part] += guide.floors[part] * share;
  out.landing.addScaledVector(guide.landing, share);
  out.guided = share;
  out.stanceLeft = guide.stanceLeft;
  out.runs = guide.runs;
  out.spin = guide.spin * share;
  out.lead.copy(guide.lead);
  if (!isStrongest || !guide.steps) return;
  out.steps = true;
  out.timeLeft = guide.timeLeft;
}

/** Reads ahead in a character's clips, to tell when and where each foot will come down. */
export class GaitReader {
  /** The first `count` have a part in the legs' pose. */
  private readonly playing: Playback[] = [];
  private count = 0;

  constructor(private readonly animator: Animator) {}

  /** Call for each pose, before `read`. */
  collect(): void {
    this.count = 0;
    this.animator.forEachPlaying(this.add);
  }

  /** `dt` is the length of a tick. */
  read(foot: readonly number[], alpha: number, dt: number, out: Intent): void {
    let total = 0;
    let strongest = FAINTEST_STEP;
    out.steps = false;
    out.timeLeft = out.guided = out.hover = out.floors[0] = out.floors[1] = 0;
    out.landing.set(0, 0, 0);
    for (let index = 0; index < this.count; index++) {
      const playback = this.playing[index];
      const { rootShare: share, stride } = playback;
      total += share;
      const guide = footGuides.get(playback);
      if (guide) {
        guide.read(foot, alpha, told);
        follow(told, share, share >= strongest, out);
        strongest = Math.max(strongest, told.steps ? share : 0);
        continue;
      }
      const stances = stancesOf(playback.clip, foot);
      const time = playback.timeAt(alpha);
      const swing = stances.swingAt(time);
      out.hover += stances.hover * share;
      for (let part = 0; part < 2; part++) out.floors[part] += stances.floors[part] * share;
      out.landing.addScaledVector((swing ?? stances.swings.at(0))?.landing ?? stances.home, share);
      if (stances.swings.length === 0 || share < strongest || stride === 0) continue;
      strongest = share;
      out.steps = true;
      out.timeLeft = swing ? (stances.timeLeft(swing, time, stride > 0) * dt) / Math.abs(stride) : 0;
    }
    const { rig } = this.animator.clips;
    for (let part = 0; part < 2; part++)
      out.floors[part] = total > 0 ? out.floors[part] / total : rig.restMatrices[foot[part]].elements[13];
    if (total > 0) out.landing.divideScalar(total);
  }

  private readonly add = (playback: Playback): void => {
    if (playback.rootShare > 0 && !playback.clip.additive) this.playing[this.count++] = playback;
  };
}
