import type { Vector3 } from 'three';
import { MathUtils } from 'three';
import type { Clip } from '../../../core/index.js';
import { traceJoints } from '../../ik/index.js';

const SPANS = 96;
/** Without a window named `hands`, they take hold at this share of the root's rise: for a climb, and for a vault. */
const [CLIMB_GRAB, VAULT_GRAB] = [0.05, 0.45];
/** They let go this share of the clip after the root is at its highest. */
const LINGER = 0.035;
/** A root that rises less than this share of the rig's height does not climb. */
const LEAST_RISE = 0.05;

function sampleAt(path: readonly Vector3[], share: number, out: Vector3): Vector3 {
  const at = MathUtils.clamp(share, 0, 1) * SPANS;
  const span = Math.min(Math.floor(at), SPANS - 1);
  return out.lerpVectors(path[span], path[span + 1], at - span);
}

/** What a clip that gets onto or over something does, and when. Times are seconds of the clip. */
export class Climb {
  /** The root leaves the ground, is at its highest, starts down again, and is at its last height. */
  readonly takeOff: number;
  readonly top: number;
  readonly fall: number;
  readonly touchDown: number;
  /** The root has come to rest. */
  readonly end: number;
  /** The hands take hold, and let go. */
  readonly grab: number;
  readonly release: number;
  /** From the middle between the hands to each, along the edge. */
  readonly spread: number;
  private readonly roots: Vector3[];
  private readonly grips: Vector3[];

  /** `hands` are the two wrists. */
  constructor(
    readonly clip: Clip,
    hands: readonly number[],
  ) {
    const { duration, motion, rig, name } = clip;
    const timeOf = (sample: number): number => (duration * sample) / SPANS;
    const [left, right] = traceJoints(clip, hands, SPANS);
    this.grips = left.map((hand, sample) => hand.clone().lerp(right[sample], 0.5));
    const roots = (this.roots = left.map(
      (_, sample) => motion.between(0, timeOf(sample) * (1 - 1e-9)).translation,
    ));
    const rise = Math.max(...roots.map(({ y }) => y));
    if (rise < LEAST_RISE * rig.height) {
      throw new Error(
        `${rig.name}'s clip "${name}" does not rise. Give one whose root motion has its height: clip.with({ rootMotion: { height: true } }).`,
      );
    }
    const last = roots[SPANS];
    this.takeOff = timeOf(roots.findIndex(({ y }) => y > 0.002 * rise) - 1);
    this.top = timeOf(roots.findIndex(({ y }) => y > 0.995 * rise));
    this.fall = timeOf(roots.findLastIndex(({ y }) => y > 0.995 * rise));
    this.touchDown = timeOf(roots.findLastIndex(({ y }) => Math.abs(y - last.y) > 0.002 * rise) + 1);
    const window = clip.windows.find((known) => known.name === 'hands');
    const grabbed = rise * (last.y < rise / 2 ? VAULT_GRAB : CLIMB_GRAB);
    this.grab = window?.start ?? timeOf(roots.findIndex(({ y }) => y > grabbed));
    this.release = window?.end ?? Math.min(this.top + LINGER * duration, 0.85 * duration);
    const still = timeOf(roots.findLastIndex((root) => root.distanceTo(last) > 0.002 * rise) + 1);
    this.end = Math.max(still, (this.release + duration) / 2);
    const middle = Math.round((SPANS * (this.grab + this.release)) / (2 * duration));
    this.spread = Math.abs(left[middle].x - right[middle].x) / 2;
  }

  /** From where the clip starts. */
  rootAt(time: number, out: Vector3): Vector3 {
    return sampleAt(this.roots, time / this.clip.duration, out);
  }

  /** The middle between the hands, from the root. */
  gripAt(time: number, out: Vector3): Vector3 {
    return sampleAt(this.grips, time / this.clip.duration, out);
  }
}

const known = /* @__PURE__ */ new WeakMap<Clip, Map<string, Climb>>();

/** Worked out once for each clip. */
export function climbOf(clip: Clip, hands: readonly number[]): Climb {
  const byHands = known.get(clip) ?? new Map<string, Climb>();
  const climb = byHands.get(hands.join()) ?? new Climb(clip, hands);
  known.set(clip, byHands.set(hands.join(), climb));
  return climb;
}
