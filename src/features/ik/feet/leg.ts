import { MathUtils, Quaternion, Vector3 } from 'three';
import type { Pose, Rig } from '../../../core/index.js';
import { TwoBoneChain } from '../two-bone-chain.js';
import type { BodyFrame } from './body-frame.js';
import { Intent } from './gait-reader.js';

/** A leg is stretched to no more than this share of its length, unless its clip does so. Beyond it, a knee snaps. */
const STRAIGHTEST = 0.985;
/** Nor does it follow its clip beyond this share, where the knee locks. */
const LOCKED = 0.994;
/** The hip keeps this share above the ankle if it can. */
const FOLDED = 0.4;
/** A foot that its clip lifts by more than this share needs no more lifting for high ground. */
const AMPLE_LIFT = 0.28;
/** With no joint at the ball, it is taken to be this share of the leg's length ahead of the ankle. */
const USUAL_FOOT = 0.15;
/** In seconds. A guess at where the character will be is good for no longer. */
const FARTHEST_GUESS = 1;
/** In radians: the most that is added to a foot's pitch, and the pitch beyond which it would only swing the ankle forward. */
const [MOST_HEEL_LIFT, STEEPEST_FOOT] = [0.5, 1.2];
const FORWARD = { x: 0, y: 0, z: 1 };
const UNTURNED = /* @__PURE__ */ new Quaternion();

const vector = /* @__PURE__ */ new Vector3();
const other = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();

/** One leg as the animator posed it in this frame, in world space, and the means to bend it. */
export class Leg {
  readonly chain: TwoBoneChain;
  /** The ankle and the ball, or the ankle twice. */
  readonly foot: readonly number[];
  readonly intent = new Intent();
  /** Where those two are. */
  readonly joints = [new Vector3(), new Vector3()];
  /** The clip's floor under the ankle. */
  readonly base = new Vector3();
  /** Which of the two is nearer to the floor, and how near. */
  contact = 0;
  lift = 0;
  length = 0;
  /** How much higher the heel is to be, with the ball where it is. */
  heelLift = 0;
  /** The limits of the hip's move along up, within which the leg gets to its target. */
  highest = 0;
  lowest = 0;
  /** Below this, the knee can fold no more and the foot would be pushed into the ground. */
  deepest = 0;
  /** How far the ankle may be from the hip in this frame. */
  private longest = 0;
  private readonly lifts = [0, 0];
  private readonly hip = new Vector3();
  /** Where it is once the body has tilted. */
  readonly tiltedHip = new Vector3();
  private readonly rotation = new Quaternion();
  private readonly toeBend = new Quaternion();
  private readonly target = new Vector3();
  /** Level, at rest, in model space. */
  private readonly toBall: Vector3;
  private readonly isAttached: boolean;
  /** The height of the whole body at rest, in model space. */
  readonly stature: number;

  /** `joints` are the hip, the knee, the ankle and perhaps the ball. */
  constructor(rig: Rig, joints: readonly number[]) {
    this.chain = new TwoBoneChain(rig, joints, FORWARD);
    this.stature = rig.height;
    this.isAttached = rig.isWithin(joints[2], joints[1]);
    this.foot = [joints[2], joints[joints.length - 1]];
    const [ankle, ball] = this.foot.map((joint) => rig.restPosition(joint));
    const usual = USUAL_FOOT * rig.restPosition(joints[0]).distanceTo(ankle);
    this.toBall = ball.sub(ankle).setY(0);
    if (this.toBall.length() < usual / 2) this.toBall.set(0, 0, usual);
  }

  /** How much farther off its floor the ankle is than the ball. */
  get heelOverBall(): number {
    return this.lifts[0] - this.lifts[1];
  }

  read(pose: Pose, body: BodyFrame): void {
    const { joints, lifts, intent, chain } = this;
    // The contact is judged over the whole time since the last frame, in which it is to have held still.
    let balance = lifts[0] - lifts[1];
    for (let part = 0; part < 2; part++)
      lifts[part] =
        body.heightOf(pose.getPosition(this.foot[part], joints[part])) - intent.floors[part] * body.scale;
    balance += lifts[0] - lifts[1];
    this.contact = balance > 0 ? 1 : 0;
    this.lift = Math.min(lifts[0], lifts[1]);
    this.base.copy(joints[0]).addScaledVector(body.up, intent.hover * body.scale - body.heightOf(joints[0]));
    this.length = chain.length(pose);
    this.tiltedHip.copy(pose.getPosition(chain.upper, this.hip));
    pose.getRotation(chain.end, this.rotation);
  }

  /** Where the ankle will be in `seconds`, as its clips land it, and the way from there to the ball. */
  predictLanding(body: BodyFrame, seconds: number, ankle: Vector3, toBall: Vector3): void {
    toBall.copy(this.toBall).multiplyScalar(body.scale).applyQuaternion(body.rotation);
    ankle.copy(this.base);
    if (seconds === 0 || this.intent.timeLeft === 0) return;
    ankle
      .copy(this.intent.landing)
      .multiplyScalar(body.scale)
      .applyQuaternion(body.rotation)
      .add(body.origin);
    ankle.addScaledVector(body.velocity, Math.min(seconds, FARTHEST_GUESS));
  }

  /** Moves and turns the foot's floor. It sets how far the hip can rise or sink with the foot there. */
  aim(shift: Vector3, tilt: Quaternion, weight: number, up: Vector3): void {
    const { target, base, hip, joints } = this;
    turn.slerpQuaternions(UNTURNED, tilt, weight);
    target.subVectors(joints[0], base).applyQuaternion(turn).add(base).addScaledVector(shift, weight);
    const spare = Math.max(this.lift - AMPLE_LIFT * this.length, 0);
    target.addScaledVector(up, -MathUtils.clamp(target.dot(up) - joints[0].dot(up), 0, spare));
    this.rotation.premultiply(turn);
    if (this.heelLift > 0) this.liftHeel(weight * this.heelLift, up);
    const posed = hip.distanceTo(joints[0]);
    const eased = posed - weight * Math.max(posed - LOCKED * this.length, 0);
    const longest = (this.longest = Math.max(eased, (eased + STRAIGHTEST * this.length) / 2));
    const height = vector.subVectors(this.tiltedHip, target).dot(up);
    const spreadSquared = vector.lengthSq() - height * height;
    const posedHeight = hip.dot(up) - joints[0].dot(up);
    // A hip that is level with its foot, as when lying down, gains no reach by sinking.
    const least = Math.min(Math.abs(posedHeight), longest / 2);
    this.highest = Math.sqrt(Math.max(longest * longest - spreadSquared, least * least)) - height;
    this.lowest = Math.min(FOLDED * this.length, posedHeight) - height;
    const roomSquared = (this.chain.foldedShare * this.length) ** 2 - spreadSquared;
    this.deepest = roomSquared > 0 ? Math.min(Math.sqrt(roomSquared) - height, this.lowest) : -Infinity;
  }

  bend(pose: Pose): void {
    const { chain, target } = this;
    pose.getPosition(chain.upper, vector);
    // A foot that hangs from the root has not come along with the pelvis, nor will it with the shin.
    if (!this.isAttached) pose.setPosition(chain.end, other.subVectors(this.joints[0], this.hip).add(vector));
    chain.solve(pose, target.sub(vector).clampLength(0, this.longest).add(vector));
    if (!this.isAttached) pose.setPosition(chain.end, target);
    pose.setRotation(chain.end, this.rotation);
    if (this.heelLift > 0) pose.rotate(this.foot[1], this.toeBend);
  }

  /** Pitches the foot about its ball. `turn` is its floor's tilt. */
  private liftHeel(height: number, up: Vector3): void {
    const { target, joints, toeBend } = this;
    vector.subVectors(joints[0], joints[1]).applyQuaternion(turn);
    const pitch = Math.PI / 2 - vector.angleTo(up);
    const wanted = Math.asin(Math.min(Math.sin(pitch) + height / vector.length(), Math.sin(STEEPEST_FOOT)));
    const angle = MathUtils.clamp(wanted - pitch, 0, MOST_HEEL_LIFT);
    toeBend.setFromAxisAngle(other.crossVectors(vector, up).normalize(), angle);
    target.sub(vector).add(vector.applyQuaternion(toeBend));
    this.rotation.premultiply(toeBend);
    toeBend.invert();
  }
}
