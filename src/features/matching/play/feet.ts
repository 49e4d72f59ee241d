import { Quaternion, Vector3 } from 'three';
import type { Character } from '../../../core/index.js';
import type { FootGuide, Intent } from '../../ik/index.js';
import type { Build } from '../../natural-motion/index.js';
import { ANKLES, RATE, SPIN, VELOCITY_X, VELOCITY_Z } from '../data/take.js';
import type { Matcher } from './matcher.js';

// In seconds.
/** The longest swing and the longest stance that are looked through. */
const [LONGEST_SWING, LONGEST_STANCE] = [0.8, 0.6];
/** A captured heel rolls on for this long after it strikes. */
const HEEL_ROLL = 0.13;
/** The most that a foot lands beyond its take's place for it, as a share of the leg's length. */
const MOST_LEAD = 0.25;

const toLocal = /* @__PURE__ */ new Quaternion();
const velocity = /* @__PURE__ */ new Vector3();

/** Tells the foot locks when and where the takes that are playing put each foot down. */
export class MatchedFeet implements FootGuide {
  constructor(
    private readonly entity: Character,
    private readonly matcher: Matcher,
    private readonly build: Build,
  ) {}

  read(foot: readonly number[], alpha: number, out: Intent): void {
    const { stack, lastStep } = this.matcher;
    const side = Number(foot[0] !== this.build.legs[0].ankle);
    const leg = this.build.legs[side];
    const now = (alpha - 1) * lastStep;
    const timeScale = Math.abs(this.entity.animator.timeScale) || 1;
    const isDown = stack.bearingAt(side, now) > 0;
    const swing = isDown ? 0 : this.timeUntil(side, true, now, LONGEST_SWING);
    const stance = this.timeUntil(side, false, isDown ? now : now + swing + 1 / RATE, LONGEST_STANCE);
    out.floors[0] = leg.ankleHeight;
    out.floors[1] = leg.toes < 0 ? leg.ankleHeight : leg.ballHeight;
    out.timeLeft = (isDown ? 0 : Math.max(swing, this.matcher.settling)) / timeScale;
    out.stanceLeft = isDown ? stance / timeScale : 0;
    out.steps = !isDown || stance < LONGEST_STANCE || this.matcher.isTravelling;
    out.runs = this.matcher.isRunning;
    out.spin = stack.signalAt(SPIN, now) * timeScale;
    out.lead.set(0, 0, 0);
    const at = ANKLES + 3 * side;
    out.landing.set(stack.signalAt(at, now + swing), leg.ankleHeight, stack.signalAt(at + 2, now + swing));
    if (isDown) return;

    // A planted foot falls behind by as much as the capsule outruns the take, and as the take's own foot slides. It starts half of that ahead.
    const { controller } = this.entity;
    const [x, z] = [stack.signalAt(VELOCITY_X, now + swing), stack.signalAt(VELOCITY_Z, now + swing)];
    const roll = Math.min(HEEL_ROLL, stance);
    out.lead
      .set(
        stack.signalAt(at, now + swing + roll) + x * roll,
        leg.ankleHeight,
        stack.signalAt(at + 2, now + swing + roll) + z * roll,
      )
      .sub(out.landing);
    velocity
      .copy(controller.velocity)
      .applyQuaternion(toLocal.copy(controller.rotation).invert())
      .setY(0)
      .divideScalar(timeScale);
    velocity.x -= stack.signalAt(VELOCITY_X, now);
    velocity.z -= stack.signalAt(VELOCITY_Z, now);
    out.lead
      .addScaledVector(velocity, stance)
      .multiplyScalar(0.5)
      .clampLength(0, MOST_LEAD * leg.length);
  }

  /** Seconds from `from` until a foot is down or up, looking as far as `farthest`. */
  private timeUntil(side: number, isDown: boolean, from: number, farthest: number): number {
    const { stack } = this.matcher;
    const step = 1 / RATE;
    let last = stack.bearingAt(side, from);
    for (let time = step; time < farthest; time += step) {
      const bearing = stack.bearingAt(side, from + time);
      if (bearing > 0 === isDown) return Math.max(time - (step * bearing) / (bearing - last || 1), 1e-4);
      last = bearing;
    }
    return farthest;
  }
}
