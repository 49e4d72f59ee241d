import type { World } from '@dimforge/rapier3d-compat';
import { MathUtils, Quaternion, Vector3 } from 'three';
import { wrapAngle } from '../../../core/index.js';
import { Anchor } from '../anchor.js';
import { Spot } from '../terrain.js';
import type { BodyFrame } from './body-frame.js';
import { Clearance, type Flight } from './clearance.js';
import type { FootholdFinder } from './foothold.js';
import type { Leg } from './leg.js';

// In seconds.
/** A step that no clip asked for, which brings a foot back under the body. */
const SHUFFLE_TIME = 0.24;
const SETTLE_TIME = 0.1;
const AIR_FADE = 0.04;
// As shares of the leg's length.
/** A foot that the pose holds this high is not down, whatever its clips say. */
const RAISED = 0.06;
/** How far a planted foot may be left from where the pose has it: before it shuffles, and before it is dragged. */
const [SHUFFLE_AT, DRAG_AT, DRAG_IN_TURN] = [0.07, 0.7, 0.2];
const SHUFFLE_HEIGHT = 0.05;
/** The same limits for a twist, in radians. */
const [SHUFFLE_TWIST, DRAG_TWIST] = [0.35, 0.8];
const UNTURNED = /* @__PURE__ */ new Quaternion();

const vector = /* @__PURE__ */ new Vector3();
const wanted = /* @__PURE__ */ new Vector3();
const toBall = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();
const found = /* @__PURE__ */ new Spot();

const ease = (share: number): number => MathUtils.smoothstep(share, 0, 1);

/**
 * Where one foot's floor is. A clip moves the foot over a level floor; this moves and tilts that floor, so that it
 * holds still under a planted foot, and passes from one foothold to the next under a swinging one.
 */
export class Foot implements Flight {
  readonly anchor: Anchor;
  /** From the pose's floor under the ankle to the real one, in world space, and the turn about that point. */
  readonly shift = new Vector3();
  readonly turn = new Quaternion();
  isPlanted = false;
  /** The floor under the ankle, and where it is going. */
  readonly floor = new Spot();
  readonly foothold = new Spot();
  progress = 0;
  timeLeft = 0;
  climb = 0;
  leastArch = 0;

  private readonly clearance: Clearance;
  /** What must keep its place on the anchor from one frame to the next. */
  private readonly kept = {
    floor: new Vector3(),
    foothold: new Vector3(),
    normal: new Vector3(),
    contacts: [new Vector3(), new Vector3()],
    body: new Quaternion(),
  };
  /** The level part of `shift`. */
  protected readonly offset = new Vector3();
  /** The offset that its foothold asked for. */
  protected readonly nudge = new Vector3();
  /** How far from its clips' place it is meant to land. */
  protected readonly lead = new Vector3();
  protected twist = 0;
  protected isAirborne = false;
  /** How far the swing has risen or sunk to meet its foothold's plane so far. */
  private climbed = 0;
  /** How far above its floor the foot was last put. */
  protected raised = 0;
  private hasFoothold = false;

  constructor(
    readonly leg: Leg,
    private readonly finder: FootholdFinder,
    physics: World,
  ) {
    this.anchor = new Anchor(physics);
    this.clearance = new Clearance(finder.terrain, leg);
  }

  /** How far the pelvis may rise with this foot where it is. */
  get headroom(): number {
    return this.leg.highest;
  }

  /** In the air, what is left of the correction goes with the body and dies away. */
  fly({ seconds }: BodyFrame): void {
    const left = Math.exp(-seconds / AIR_FADE);
    if (this.shift.multiplyScalar(left).lengthSq() < 1e-10) this.shift.set(0, 0, 0);
    this.turn.slerp(UNTURNED, 1 - left);
    this.twist *= left;
    this.isPlanted = false;
    this.isAirborne = true;
    this.timeLeft = 0;
  }

  /** `mayShuffle` is whether the other feet bear the body. */
  walk(body: BodyFrame, mayShuffle: boolean): void {
    const { intent, lift, length } = this.leg;
    const due = lift > RAISED * length && intent.timeLeft === 0 ? SETTLE_TIME : intent.timeLeft;
    if (body.seconds === Infinity || this.isAirborne) this.start(body, due);
    else this.recall(body);
    const height = this.floor.point.dot(body.up) + this.raised;

    if (this.isPlanted) {
      this.stand(body);
      const isAstray =
        this.offset.distanceTo(this.nudge) > SHUFFLE_AT * length || Math.abs(this.twist) > SHUFFLE_TWIST;
      if (due > 0) this.lift(due);
      else if (this.anchor.isLost) this.lift(SETTLE_TIME);
      else if (isAstray && mayShuffle && !intent.steps) this.lift(SHUFFLE_TIME, true);
    } else {
      this.swing(body, due);
    }
    this.limitClimb(body, height);
    this.remember(body);
  }

  /** A late change of foothold or of clip must not carry the foot a whole riser in one frame. */
  protected limitClimb({ up, mostClimb: most }: BodyFrame, before: number): void {
    const wanted = this.leg.base.dot(up) + this.shift.dot(up);
    const height = MathUtils.clamp(wanted, before - most, before + most);
    this.shift.addScaledVector(up, height - wanted);
    this.raised = height - this.floor.point.dot(up);
  }

  protected start(body: BodyFrame, due: number): void {
    if (body.seconds === Infinity) this.fly(body);
    this.isAirborne = false;
    this.raised = 0;
    this.floor.point.addVectors(this.leg.base, this.shift);
    this.floor.normal.copy(body.up).applyQuaternion(this.turn);
    this.offset.copy(this.shift).projectOnPlane(body.up);
    this.lift(body.seconds === Infinity ? due : Math.max(due, SETTLE_TIME));
  }

  protected lift(seconds: number, isShuffle = false): void {
    this.isPlanted = false;
    this.leastArch = isShuffle ? SHUFFLE_HEIGHT * this.leg.length : 0;
    this.timeLeft = seconds;
    this.progress = this.climbed = 0;
    this.clearance.reset();
    this.hasFoothold = false;
  }

  /** Whichever of the heel and the ball bears the weight stays where it was, so the foot can roll but not slide. */
  protected stand(body: BodyFrame, dragsInTurn = true): void {
    const { leg, floor, offset, kept } = this;
    const { up } = body;
    this.anchor.rotationAt(body.alpha, turn).multiply(kept.body).invert().premultiply(body.rotation);
    this.twist -= wrapAngle(2 * Math.atan2(vector.set(turn.x, turn.y, turn.z).dot(up), turn.w));
    this.twist = MathUtils.clamp(this.twist, -DRAG_TWIST, DRAG_TWIST);
    // A foot that a sharp turn leaves behind would pull the body down into a lunge.
    const slack = MathUtils.lerp(DRAG_AT, DRAG_IN_TURN, dragsInTurn ? (this.twist / DRAG_TWIST) ** 2 : 0);
    this.orient(up);
    wanted.copy(leg.joints[leg.contact]).sub(leg.base).applyQuaternion(this.turn);
    this.anchor.toWorld(vector.copy(kept.contacts[leg.contact]), body.alpha).sub(wanted);
    vector.sub(floor.point).projectOnPlane(floor.normal).add(floor.point);
    offset
      .subVectors(vector, leg.base)
      .projectOnPlane(up)
      .clampLength(0, slack * leg.length);
    vector.addVectors(leg.base, offset);
    floor.point.copy(vector.addScaledVector(up, -floor.heightOf(vector, up)));
    this.shift.subVectors(floor.point, leg.base);
  }

  private swing(body: BodyFrame, due: number): void {
    const { seconds } = body;
    // A swing that its clip cuts short is hurried, but never so much that it snaps.
    const own = this.timeLeft - (due > 0 || this.timeLeft < 2 * seconds ? 3 : 1) * seconds;
    this.timeLeft = Math.max(due, own, 0);
    this.travel(body, due, Infinity, Infinity);
  }

  /** Closes on the foothold at the pace that gets it there in `timeLeft`, but by no more than so many metres and radians. */
  protected travel(body: BodyFrame, due: number, farthest: number, widest: number): void {
    const { leg, floor, offset, foothold: hold } = this;
    const { up, seconds } = body;
    const before = ease(this.progress);
    if (this.timeLeft === 0) this.progress = 1;
    else if (seconds < Infinity) this.progress += ((1 - this.progress) * seconds) / (this.timeLeft + seconds);
    const share =
      before > 1 - 1e-9 || seconds === Infinity ? 1 : (ease(this.progress) - before) / (1 - before);

    this.findFoothold(body, due);
    const gap = hold.heightOf(floor.point, up);
    if (seconds < Infinity) this.climbed += gap * share;
    offset.lerp(this.nudge, Math.min(share, farthest / (offset.distanceTo(this.nudge) || 1)));
    this.twist *= 1 - Math.min(share, widest / (Math.abs(this.twist) || 1));
    floor.point.addVectors(leg.base, offset);
    floor.point.addScaledVector(up, gap * (1 - share) - hold.heightOf(floor.point, up));
    floor.normal.lerp(hold.normal, share).normalize();
    this.orient(up);

    this.climb = this.climbed + gap * (1 - share);
    this.shift.subVectors(floor.point, leg.base).addScaledVector(up, this.clearance.update(this, body));
    this.isPlanted = this.timeLeft === 0;
  }

  private findFoothold(body: BodyFrame, due: number): void {
    const { anchor, foothold, kept } = this;
    const { up } = body;
    this.leg.predictLanding(body, due, wanted, toBall);
    wanted.add(this.lead);
    const last = anchor.toWorld(foothold.point.copy(kept.foothold), 1);
    const lastHeight = this.hasFoothold && !anchor.isLost ? last.dot(up) : NaN;
    this.finder.find(wanted, toBall, lastHeight, found);
    // Just before it lands, it is too late to go to another tread.
    const isNear = vector.subVectors(last, wanted).projectOnPlane(up).length() < 2 * toBall.length();
    const isOther = Math.abs(found.heightOf(last, up)) > SHUFFLE_HEIGHT * this.leg.length;
    if (Number.isNaN(lastHeight) || !(isNear && isOther && this.timeLeft < SETTLE_TIME)) foothold.copy(found);
    this.hasFoothold = true;
    this.nudge.subVectors(foothold.point, wanted).add(this.lead).projectOnPlane(up);
    anchor.attach(foothold.collider, body.dt);
    // Rays see the last tick, and the picture is a little behind that.
    kept.foothold.copy(anchor.toLocal(foothold.point, 1));
    anchor.toWorld(foothold.point, body.alpha);
  }

  private orient(up: Vector3): void {
    this.turn.setFromUnitVectors(up, this.floor.normal).multiply(turn.setFromAxisAngle(up, this.twist));
  }

  protected recall({ alpha }: BodyFrame): void {
    const { anchor, floor, kept } = this;
    anchor.toWorld(floor.point.copy(kept.floor), alpha);
    floor.normal.copy(kept.normal).applyQuaternion(anchor.rotationAt(alpha, turn));
  }

  protected remember({ alpha, rotation }: BodyFrame): void {
    const { anchor, floor, kept, leg } = this;
    anchor.toLocal(kept.floor.copy(floor.point), alpha);
    kept.normal.copy(floor.normal).applyQuaternion(anchor.rotationAt(alpha, turn).invert());
    kept.body.multiplyQuaternions(turn, rotation);
    for (let part = 0; part < 2; part++) {
      const contact = kept.contacts[part].subVectors(leg.joints[part], leg.base).applyQuaternion(this.turn);
      anchor.toLocal(contact.add(floor.point), alpha);
    }
  }
}
