import { MathUtils, Vector3 } from 'three';
import type { BodyFrame } from './body-frame.js';
import { Foot } from './foot.js';

// In seconds.
/** A lift that is shorter than the first is passed over, and no swing is quicker than the second. */
const [SLIGHTEST_SWING, QUICKEST_SWING] = [0.07, 0.14];
/** A step that no take asked for. It is not begun while one that a take does ask for is due within the second. */
const [OWN_STEP, STEP_DUE] = [0.2, 0.12];
/** A swing is hurried by this factor at most. */
const HURRY = 2;
// As shares of the leg's length.
/** A planted foot that is this far from the pose's steps back to it: while standing, while walking, and at any cost. */
const [ASTRAY, ASTRAY_IN_STRIDE, TORN] = [0.09, 0.3, 0.5];
/** The same limits for a twist, in radians. */
const [TWISTED, TWISTED_IN_STRIDE] = [0.4, 0.79];
/** How fast a swing takes up its distance and its twist from the pose, in lengths a second and rad/s. */
const [CLOSING, UNTWISTING] = [3, 9];
/** A swinging foot is this far off the floor, and a planted ball may roll up by the second. */
const [CLEARANCE, ROLL] = [0.034, 0.014];
/** In lengths a second: how fast it gets there beside a planted foot, and with none, when it must not skim the floor, and the fastest that it goes up or down. */
const [EASING_UP, SPRINGING_UP, STEEPEST] = [0.4, 5, 2.6];

/** A person's leg as a share of the height. A cartoon's is shorter, but its boots need as much room. */
const USUAL_LEG = 0.47;
/** The hips sink for a foot that is coming down at this many lengths a second. */
const SINKING = 0.6;

const vector = /* @__PURE__ */ new Vector3();

/**
 * A foot whose steps a guide foretells. Captures slide, and a guide changes its mind at each cut, so this foot keeps its own
 * time: it never snaps down, never leaves a walker with no foot on the ground, and steps where another would be dragged.
 */
export class GuidedFoot extends Foot {
  other: GuidedFoot = this;
  /** Seconds since it landed or lifted. */
  private since = 1;
  private isOwnStep = false;
  /** It would lift, but the other foot is not down yet. */
  private isWaiting = false;
  /** Off its floor, as it was last drawn. */
  private height = 0;
  private posedHeight = 0;

  /** A captured leg is all but straight, so the hips would sink for every centimetre. A swinging one falls short instead. */
  override get headroom(): number {
    const { highest, length, intent } = this.leg;
    return (
      highest +
      (this.isPlanted ? 0 : intent.guided * SINKING * length * Math.min(this.timeLeft, 4 * this.since))
    );
  }

  override fly(body: BodyFrame): void {
    this.leg.heelLift = 0;
    super.fly(body);
  }

  override walk(body: BodyFrame, mayShuffle: boolean): void {
    const { leg } = this;
    if (leg.intent.guided < 0.5) {
      this.height = this.posedHeight = leg.lift;
      this.lead.set(0, 0, 0);
      leg.heelLift = 0;
      return super.walk(body, mayShuffle);
    }
    const { seconds } = body;
    const isFresh = seconds === Infinity || this.isAirborne;
    if (isFresh) this.start(body, leg.intent.timeLeft);
    else this.recall(body);
    const before = this.floor.point.dot(body.up) + this.raised;
    this.since = isFresh ? 1 : this.since + seconds;
    if (isFresh) this.height = this.posedHeight = leg.lift;
    if (this.isPlanted) this.bear(body);
    else this.step(body);
    this.keepHeight(body);
    this.limitClimb(body, before);
    this.remember(body);
  }

  private bear(body: BodyFrame): void {
    const { leg, other } = this;
    const { intent, length } = leg;
    // The pose already turns a planted foot against the take's own turn.
    this.twist += intent.spin * body.seconds;
    this.stand(body, false);
    const miss =
      vector.subVectors(this.offset, intent.steps ? vector.set(0, 0, 0) : this.nudge).length() / length;
    const isBorne = other.isPlanted && other.since > 0;
    const flies = intent.runs && other.leg.intent.stanceLeft === 0;
    const isDue = intent.timeLeft > SLIGHTEST_SWING;
    const isAstray = intent.steps
      ? miss > ASTRAY_IN_STRIDE || Math.abs(this.twist) > TWISTED_IN_STRIDE
      : miss > ASTRAY || Math.abs(this.twist) > TWISTED;
    const isOtherDue = other.leg.intent.stanceLeft < STEP_DUE && !other.isRested;
    this.isWaiting = isDue || miss > ASTRAY_IN_STRIDE;
    if (miss > TORN || this.anchor.isLost || (isDue && (isBorne || flies))) this.takeOff(isDue);
    else if (isAstray && isBorne && !isOtherDue) this.takeOff(false);
  }

  /** It has only just stepped, and can wait. */
  private get isRested(): boolean {
    return this.since < STEP_DUE;
  }

  private takeOff(isAsked: boolean): void {
    this.lift(isAsked ? Math.max(this.leg.intent.timeLeft, QUICKEST_SWING) : OWN_STEP, !isAsked);
    this.isOwnStep = !isAsked;
    this.isWaiting = false;
    this.lead.set(0, 0, 0);
    this.since = 0;
  }

  private step(body: BodyFrame): void {
    const { leg, other } = this;
    const { seconds } = body;
    const due = leg.intent.timeLeft;
    if (due > 0) {
      this.isOwnStep = false;
      this.lead.copy(leg.intent.lead).multiplyScalar(body.scale).applyQuaternion(body.rotation);
    }
    const least = this.timeLeft - HURRY * seconds;
    if (other.isPlanted && other.isWaiting && due === 0) this.timeLeft = least;
    else if (this.isOwnStep || (due === 0 && (this.since < QUICKEST_SWING || !leg.intent.steps)))
      this.timeLeft -= seconds;
    else this.timeLeft = Math.max(due, least);
    if (this.timeLeft < 1e-6) this.timeLeft = 0;
    this.travel(body, due, CLOSING * leg.length * seconds, UNTWISTING * seconds);
    if (this.isPlanted) this.since = 0;
  }

  /** Presses a planted foot to its floor, and holds a swinging one clear of that. */
  private keepHeight({ seconds, scale }: BodyFrame): void {
    const { leg, other } = this;
    const { lift, foot } = leg;
    const length = Math.max(leg.length, USUAL_LEG * leg.stature * scale);
    const hasBall = foot[0] !== foot[1];
    let [least, most] = [0, ROLL * length * MathUtils.smoothstep(lift, 0.01 * length, 0.04 * length)];
    if (!this.isPlanted) {
      const isBorne =
        other.isPlanted && (!leg.intent.runs || other.leg.intent.stanceLeft > this.timeLeft + 0.02);
      const nearest = Math.min(this.timeLeft, this.since);
      least = length * Math.min(CLEARANCE, isBorne ? EASING_UP * nearest : SPRINGING_UP * this.since);
      most = Math.max(least, length * (ROLL + STEEPEST * nearest));
    }
    // With no joint at the ball, an ankle that rises on its toes is not off the ground.
    const kept = MathUtils.clamp(lift, least, hasBall || leg.intent.stanceLeft > STEP_DUE ? most : Infinity);
    const reach = STEEPEST * length * seconds + Math.abs(lift - this.posedHeight);
    this.height = MathUtils.clamp(kept, this.height - reach, this.height + reach);
    this.posedHeight = lift;
    const raise = (this.height - lift) * (2 * leg.intent.guided - 1);
    this.shift.addScaledVector(this.floor.normal, raise);
    // A ball that is held down as the foot leaves takes the heel no lower, or the hips would have to follow.
    leg.heelLift =
      hasBall && raise < 0 ? -raise * MathUtils.smoothstep(leg.heelOverBall, 0, 0.03 * length) : 0;
  }
}
