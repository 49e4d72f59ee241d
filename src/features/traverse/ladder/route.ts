import { MathUtils, Vector3 } from 'three';
import type { Build } from '../body/build.js';
import type { Rungs } from './find-rungs.js';

/** The rise of one cycle, as a share of the leg's length, and the most as a share of the arm's. */
const [STRIDE, ARM_STRIDE] = [0.7, 1.15];
/** A limb holds for this share of a cycle on either side of its step's middle. */
export const HOLDING = 0.3;
/** How far the feet are above the capsule's on average, as a share of a cycle's rise. */
const FOOT_LEAD = 0.35;
/** How far above the shoulders the hands are on average, and at most, as shares of the arm's length. */
const [EASY_REACH, HIGHEST_REACH] = [0.2, 0.65];
/** What the capsule keeps from the rails, in metres. */
const GAP = 0.02;

/**
 * How one body climbs one side of a ladder, in the ladder's frame. All of it is a function of `cycle`, the count of
 * strides from the lowest rung. Step n is the left foot's if n is even, and is at its middle at cycle n / 2.
 */
export class Route {
  rungs!: Rungs;
  /** Level, from the rungs to the climber, and to the climber's left. */
  readonly outward = new Vector3();
  readonly left = new Vector3();
  /** The rungs that a limb goes up in a cycle. Short legs meet on each rung, and the shortest step between them. */
  rungsPerCycle = 2;
  /** How many rungs above the feet the hands are. */
  handLead = 4;
  /** Where along the rungs it climbs, in metres from their middle. */
  private offset = 0;

  set(rungs: Rungs, side: number, offset: number, build: Build): this {
    this.rungs = rungs;
    this.offset = offset;
    this.outward.copy(rungs.normal).multiplyScalar(side);
    this.left.crossVectors(this.outward, rungs.up);
    const stride = Math.min(STRIDE * build.leg, ARM_STRIDE * build.arm) / rungs.spacing;
    this.rungsPerCycle =
      stride >= 1.6 ? 2 * Math.round(stride / 2) : stride >= 0.6 ? 1 : 1 / Math.ceil(0.7 / stride);
    const unit = Math.min(this.rungsPerCycle, 1);
    const shoulders = 0.96 * build.shoulders - (this.lag - this.stagger) * this.rise;
    const wanted = Math.round((shoulders + EASY_REACH * build.arm) / (unit * rungs.spacing));
    const most = Math.floor(
      (shoulders + HIGHEST_REACH * build.arm - (HOLDING + this.stagger) * this.rise) / (unit * rungs.spacing),
    );
    this.handLead = unit * Math.min(wanted, most);
    return this;
  }

  /** Of one cycle, in metres. */
  get rise(): number {
    return this.rungsPerCycle * this.rungs.spacing;
  }

  get lastRung(): number {
    return this.rungs.tops.length - 1;
  }

  /** From the middle of the rungs to the capsule's axis. */
  standOff(radius: number): number {
    return this.rungs.halfDepth + radius + GAP;
  }

  /** The top of a rung, in front of the climber. The row goes on evenly beyond its ends. */
  rungAt(rung: number, out: Vector3): Vector3 {
    const { tops, across } = this.rungs;
    const below = MathUtils.clamp(Math.floor(rung), 0, tops.length - 2);
    return out.lerpVectors(tops[below], tops[below + 1], rung - below).addScaledVector(across, this.offset);
  }

  /** The rung, or the share of the way between two, that is as high as a point. */
  rungBeside(point: Vector3): number {
    const { tops, up } = this.rungs;
    const height = point.dot(up);
    let below = 0;
    while (below < tops.length - 2 && tops[below + 1].dot(up) < height) below++;
    return below + MathUtils.inverseLerp(tops[below].dot(up), tops[below + 1].dot(up), height);
  }

  rungOfStep(step: number): number {
    const cycle = Math.floor(step / 2);
    return this.rungsPerCycle * cycle + (step - 2 * cycle) * Math.floor(this.rungsPerCycle / 2);
  }

  /** The point of the ladder that is as high as the capsule's feet. */
  baseAt(cycle: number, out: Vector3): Vector3 {
    return this.rungAt(this.rungsPerCycle * (cycle - this.lag), out);
  }

  cycleAt(feet: Vector3): number {
    return this.rungBeside(feet) / this.rungsPerCycle + this.lag;
  }

  /** The highest cycle at which all four limbs hold and neither hand is above the last rung. */
  get lastCycle(): number {
    let step = 2 * Math.ceil(this.lastRung / this.rungsPerCycle) + 1;
    while (this.rungOfStep(step) + this.handLead > this.lastRung + 1e-9) step--;
    return step / 2 - 0.25;
  }

  /** In cycles: how far the capsule's feet are behind the count. */
  private get lag(): number {
    return FOOT_LEAD + 2 * this.stagger;
  }

  /** In cycles. Where the feet meet on each rung, the first is this much higher than their mean, and the second lower. */
  private get stagger(): number {
    return this.rungsPerCycle < 2 ? 0.25 : 0;
  }
}

/** The next cycle in a direction at which all four limbs hold. It may be this very one. */
export function nextRest(cycle: number, direction: number): number {
  const steps = 2 * cycle - 0.5;
  return (direction * Math.ceil(direction * steps - 1e-9) + 0.5) / 2;
}
