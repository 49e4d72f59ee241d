import { MathUtils, Vector3 } from 'three';
import { RootDelta, wrapAngle, type Clip } from '../../core/index.js';

const SPANS = 64;
/** Metres that count as travel, spread over the window, so that a clip that stands still can be warped too. */
const TOKEN_TRAVEL = 0.05;

const rest = /* @__PURE__ */ new RootDelta();
const miss = /* @__PURE__ */ new Vector3();

/** The share of what is left that one step covers, as progress goes from `before` to `after` on its way to 1. */
export const shareOfRest = (before: number, after: number): number =>
  before < 1 ? (after - before) / (1 - before) : 1;

/**
 * Bends a stretch of a clip's root motion towards a goal. The extra travel is added where the clip itself
 * travels, so that feet that it plants stay planted.
 */
export class MotionBend {
  /** How much of the window's travel is done at even times, from 0 to 1. */
  private readonly progress: number[] = [0];
  /** The most progress that a second of the clip makes. */
  readonly peakRate: number;

  /** `start` and `end` are seconds of the clip. */
  constructor(
    private readonly clip: Clip,
    readonly start: number,
    readonly end: number,
  ) {
    const timeAt = (span: number): number => MathUtils.lerp(start, end, span / SPANS);
    let travel = 0;
    for (let span = 1; span <= SPANS; span++) {
      travel += clip.motion.append(timeAt(span - 1), timeAt(span), rest.clear()).translation.length();
      this.progress.push(travel + TOKEN_TRAVEL * MathUtils.smoothstep(span, 0, SPANS));
    }
    this.progress = this.progress.map((done) => done / (travel + TOKEN_TRAVEL));
    const gains = this.progress.slice(1).map((done, span) => done - this.progress[span]);
    this.peakRate = (Math.max(...gains) * SPANS) / (end - start);
  }

  /** The clip's own motion from `time` to the window's end. */
  remaining(time: number, out: RootDelta): RootDelta {
    return this.clip.motion.append(Math.min(time, this.end), this.end, out.clear());
  }

  /**
   * The motion from one time to a later one that keeps the character on course for `goal`, which is in its own
   * frame at `from`. The step that reaches the window's end is all that is left of the goal. No step adds more
   * than `most` metres to the clip's own.
   */
  step(from: number, to: number, goal: RootDelta, most: number, out: RootDelta): RootDelta {
    const { start, end } = this;
    this.remaining(from, rest);
    this.clip.motion.append(from, Math.min(to, end), out.clear());
    miss.subVectors(goal.translation, rest.translation);
    miss.multiplyScalar(shareOfRest(this.progressAt(from), this.progressAt(to)));
    out.translation.add(miss.length() > most ? miss.setLength(most) : miss);
    const turned = shareOfRest(MathUtils.smoothstep(from, start, end), MathUtils.smoothstep(to, start, end));
    out.yaw += wrapAngle(goal.yaw - rest.yaw) * turned;
    return out;
  }

  private progressAt(time: number): number {
    const at = SPANS * MathUtils.clamp((time - this.start) / (this.end - this.start), 0, 1);
    const span = Math.min(Math.floor(at), SPANS - 1);
    return MathUtils.lerp(this.progress[span], this.progress[span + 1], at - span);
  }
}
