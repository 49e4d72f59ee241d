import type { World } from '@dimforge/rapier3d-compat';
import { MathUtils, Quaternion, Vector3 } from 'three';
import { closedShare, Anchor, Spot, type BodyFrame } from '../../ik/index.js';
import type { LegBuild } from '../gaits/build.js';
import { angleAbout, flatten, turnAbout } from '../maths.js';
import type { StrideShape } from './stride-shape.js';

/** A swinging foot is this far off the floor, in metres times `sizeFactor`, and this many times its distance from a footprint. */
const [CLEARANCE, STEEPNESS] = [0.03, 6];
/** The arch of a step that is too short to take its gait's, as a share of the leg's length. */
const LEAST_ARCH = 0.055;
/** How fast a foothold may be turned under a swinging foot, in rad/s. */
const RETARGET_SPIN = 9;
/** Over this many seconds before it lands, a foot loses that freedom, or it would slide in. */
const COMMITTED = 0.07;
/** How quickly the foot's pitch follows its gait's, per second, and its fastest, in rad/s. */
const [PITCH_SHARPNESS, PITCH_SPEED] = [60, 16];
/** The heel is this share of the foot's length behind the ankle. */
const HEEL = 0.45;
/** The toes bend no farther than this, in radians. */
const MOST_TOE_BEND = 0.9;
/** How steeply a foot rises from a lower tread. */
const STAIR_STEEPNESS = 5;
/** A foot reaches down a step with its heel this far up, in radians. */
const TOES_FIRST = 0.5;
/** A foot with no joint at its ball is on that from this pitch, in radians. */
const ON_BALL = 0.3;
const ACROSS = { x: 1, y: 0, z: 0 };

const vector = /* @__PURE__ */ new Vector3();
const other = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();
const carried = /* @__PURE__ */ new Quaternion();

/** A place for a foot: the floor under its ankle, and the level way that it points. */
export class Foothold extends Spot {
  readonly heading = new Vector3(0, 0, 1);

  set(from: Foothold): void {
    this.copy(from).heading.copy(from.heading);
  }

  carry(from: Vector3, rotation: Quaternion, to: Vector3, up: Vector3): void {
    this.point.sub(from).applyQuaternion(rotation).add(to);
    this.normal.applyQuaternion(rotation).normalize();
    flatten(this.heading.applyQuaternion(rotation), up).normalize();
  }
}

/** One foot, which is either planted or on its way from one foothold to the next. All is in world space. */
export class Foot {
  readonly anchor: Anchor;
  isPlanted = true;
  /** While it is planted, whether its heel is to keep low. */
  staysFlat = false;
  /** Where it is now, where its swing began, where that will end, and where it had better end. */
  readonly floor = new Foothold();
  readonly from = new Foothold();
  readonly to = new Foothold();
  readonly wanted = new Foothold();
  /** Of the swing, from 0 to 1, and the seconds that are left of it. */
  progress = 0;
  timeLeft = 0;
  /** How fast its foothold may be moved meanwhile, in m/s. */
  agility = 0;
  /** The height of a step of the flight that it took off on, or 0. */
  riser = 0;
  /** The phase at which it last landed or is to land. NaN for a step that keeps its own time. */
  landsAt = NaN;
  /** Heel up, in radians, and off the floor, in metres. */
  pitch = 0;
  lift = 0;
  /** The pitch that it is to land with, for a step down. */
  landingPitch = 0;
  /** What `placeAnkle` and `orient` made of all that. */
  readonly ankle = new Vector3();
  readonly rotation = new Quaternion();
  readonly toes = new Quaternion();
  /** From the ankle to the ball. */
  readonly toBall = new Vector3();
  /** The turn from `from` to `to`, in radians. It may pass half a circle, where the shorter way round would flip. */
  private twist = 0;
  private readonly anchorPosition = new Vector3();
  private readonly anchorRotation = new Quaternion();
  private readonly flat = new Quaternion();

  constructor(
    readonly leg: LegBuild,
    readonly shape: StrideShape,
    physics: World,
  ) {
    this.anchor = new Anchor(physics);
  }

  /** Moves with its ground since the last frame. */
  ride({ alpha, up }: BodyFrame): void {
    const { anchor, anchorPosition, anchorRotation } = this;
    anchor.toWorld(other.set(0, 0, 0), alpha);
    anchor.rotationAt(alpha, turn);
    if (other.equals(anchorPosition) && turn.equals(anchorRotation)) return;
    carried.copy(anchorRotation).invert().premultiply(turn).normalize();
    anchorRotation.copy(turn);
    this.floor.carry(anchorPosition, carried, other, up);
    this.from.carry(anchorPosition, carried, other, up);
    this.to.carry(anchorPosition, carried, other, up);
    this.wanted.carry(anchorPosition, carried, other, up);
    anchorPosition.copy(other);
  }

  /** Takes the ground of `wanted` for its own. Rays see the last tick, and the picture is a little behind that. */
  attach({ alpha, dt }: BodyFrame): void {
    const { anchor, wanted } = this;
    anchor.attach(wanted.collider, dt);
    anchor.toWorld(anchor.toLocal(wanted.point, 1), alpha);
    anchor.toWorld(this.anchorPosition.set(0, 0, 0), alpha);
    anchor.rotationAt(alpha, this.anchorRotation);
  }

  takeOff(landsAt: number, seconds: number): void {
    this.isPlanted = false;
    this.landsAt = landsAt;
    this.timeLeft = seconds;
    this.progress = 0;
    this.from.set(this.floor);
    this.shape.travel = 0;
  }

  /** Aims the swing that has just begun straight at `wanted`. */
  commit(up: Vector3): void {
    this.to.set(this.wanted);
    this.twist = angleAbout(up, this.from.heading, this.to.heading);
  }

  /** Turns about the ball, or about the heel while that bears the weight. */
  pivot(up: Vector3, angle: number, scale: number): void {
    const { point, heading } = this.floor;
    const length = this.pitch < (this.leg.toes < 0 ? ON_BALL : 0) ? 0 : this.leg.footLength * scale;
    point.addScaledVector(this.alongFloor(vector, up), length);
    turnAbout(up, heading, angle);
    point.addScaledVector(this.alongFloor(vector, up), -length);
  }

  /** Lets the foothold follow the one that is wanted, no faster than would show as a pop. */
  retarget({ seconds, up }: BodyFrame): void {
    const { to, wanted } = this;
    // Early in a swing, the foot hardly feels where it is going.
    const freedom = (seconds * Math.min(this.timeLeft / COMMITTED, 1)) / Math.max(this.shape.travel, 0.05);
    const gap = to.point.distanceTo(wanted.point);
    const share = gap > 0 ? Math.min((this.agility * freedom) / gap, 1) : 1;
    to.point.lerp(wanted.point, share);
    to.normal.lerp(wanted.normal, share).normalize();
    const most = RETARGET_SPIN * freedom;
    const angle = MathUtils.clamp(angleAbout(up, to.heading, wanted.heading), -most, most);
    turnAbout(up, to.heading, angle).normalize();
    this.twist += angle;
  }

  /** How far a foothold can still be moved before the foot comes down, in metres. */
  get slack(): number {
    return (
      (this.agility * Math.max(this.timeLeft - COMMITTED / 2, 0)) / Math.max((1 + this.shape.travel) / 2, 0.5)
    );
  }

  /** Puts the floor where the swing has got to, and returns the pitch for it. `size` is the character's `sizeFactor`. */
  swing(body: BodyFrame, size: number): number {
    const { floor, from, to, shape, progress, leg } = this;
    const { up, scale } = body;
    const distance = flatten(vector.subVectors(to.point, from.point), up).length();
    const climb = Math.min(Math.abs(to.heightOf(from.point, up)), Math.abs(from.heightOf(to.point, up)));
    const stepping = MathUtils.smoothstep(climb, 0.02 * size, 0.08 * size);
    // A short step, a step across and a step onto a tread have little of the gait's own swing.
    const alignment = Math.abs(vector.dot(to.heading)) / (distance || 1);
    const likeness = Math.min(distance / (shape.stride * scale), 1) * (1 - 0.5 * stepping);
    shape.sample(1 + progress);
    const plain = MathUtils.smoothstep(progress, 0.08 * stepping, 1 - 0.08 * stepping);
    shape.travel = MathUtils.lerp(plain, shape.travel, Math.min(2 * likeness, 1) * (1 - stepping));

    floor.point.lerpVectors(from.point, to.point, shape.travel);
    floor.normal.lerpVectors(from.normal, to.normal, shape.travel).normalize();
    turnAbout(up, floor.heading.copy(from.heading), this.twist * plain);
    const margin = Math.min(shape.travel, 1 - shape.travel) * distance;
    const arch =
      LEAST_ARCH *
      leg.length *
      scale *
      Math.sin(Math.PI * progress) *
      Math.min(distance / (0.1 * size) + 0.4, 1);
    const own = shape.lift * scale * likeness ** 0.7;
    this.lift = Math.max(own, arch, Math.min(CLEARANCE * size, STEEPNESS * margin));
    if (stepping > 0) this.clearEdges(up, Math.min(this.riser || climb, climb) * stepping, distance);
    const descent = to.point.dot(up) < from.point.dot(up) ? stepping : 0;
    const pitch = shape.pitch * Math.min(1.3 * likeness ** 0.7, 1) * (0.4 + 0.6 * alignment);
    this.landingPitch = TOES_FIRST * descent;
    return MathUtils.lerp(pitch, TOES_FIRST, descent * plain);
  }

  /** No edge of a flight is more than a riser above the line between two treads, or above the higher of them. */
  private clearEdges(up: Vector3, riser: number, distance: number): void {
    const { floor, from, to, progress } = this;
    const rises = to.point.dot(up) > from.point.dot(up);
    const top = Math.max(to.point.dot(up), from.point.dot(up)) - floor.point.dot(up);
    const fromLower = rises ? progress : 1 - progress;
    const byTime = riser * MathUtils.smoothstep(fromLower, -0.02, 0.3);
    const byPlace = STAIR_STEEPNESS * distance * (rises ? this.shape.travel : 1 - this.shape.travel);
    floor.point.addScaledVector(up, Math.min(Math.max(byTime, Math.min(byPlace, riser)), top));
  }

  /** Eases the heel toward a pitch. */
  roll(pitch: number, seconds: number): void {
    const most = PITCH_SPEED * seconds;
    this.pitch += MathUtils.clamp((pitch - this.pitch) * closedShare(PITCH_SHARPNESS, seconds), -most, most);
  }

  /** Writes `ankle`. With the heel up the ball stays where it is, and with the toes up the ankle only rises. */
  placeAnkle({ up, scale }: BodyFrame): Vector3 {
    const { floor, leg, pitch } = this;
    const [sine, cosine] = [Math.sin(pitch), Math.cos(pitch)];
    const drop = leg.ankleHeight - leg.ballHeight;
    // With no joint there, the ball is only a guess, and it is the ankle that must be seen to stay put at first.
    const rolled = leg.toes < 0 ? MathUtils.smoothstep(pitch, ON_BALL / 2, 3 * ON_BALL) : Number(pitch > 0);
    const ahead = rolled * (leg.footLength * (1 - cosine) + drop * sine);
    const height =
      pitch > 0
        ? leg.ballHeight + leg.footLength * sine + drop * cosine
        : leg.ankleHeight * cosine - Math.min(HEEL * leg.footLength, leg.ankleHeight) * sine;
    this.ankle.copy(floor.point).addScaledVector(this.alongFloor(vector, up), ahead * scale);
    return this.ankle
      .addScaledVector(floor.normal, Math.max(height, leg.ankleHeight) * scale)
      .addScaledVector(up, this.lift);
  }

  /** Writes `rotation`, `toes` and `toBall`. */
  orient(body: BodyFrame): void {
    const { floor, leg, pitch, flat } = this;
    const { up } = body;
    vector.set(0, 1, 0).applyQuaternion(body.rotation);
    flat.setFromUnitVectors(vector, floor.normal).multiply(body.rotation);
    vector.set(0, 0, 1).applyQuaternion(flat);
    flat.premultiply(
      turn.setFromAxisAngle(floor.normal, angleAbout(floor.normal, vector, this.alongFloor(other, up))),
    );
    this.rotation.copy(flat).multiply(turn.setFromAxisAngle(ACROSS, pitch));
    this.toBall.copy(leg.toBall).applyQuaternion(this.rotation).multiplyScalar(body.scale);
    this.rotation.multiply(leg.flatFoot);
    // The toes lie on the floor for as long as the ball is near it.
    const pressed = Math.max(1 - this.lift / (leg.footLength * body.scale), 0);
    const bend = MathUtils.clamp(pitch, 0, MOST_TOE_BEND) * pressed;
    this.toes
      .copy(flat)
      .multiply(turn.setFromAxisAngle(ACROSS, pitch - bend))
      .multiply(leg.flatToes);
  }

  /** The heading, tilted onto the floor. */
  private alongFloor(out: Vector3, up: Vector3): Vector3 {
    const { heading, normal } = this.floor;
    return out
      .copy(heading)
      .addScaledVector(up, -heading.dot(normal) / normal.dot(up))
      .normalize();
  }
}
