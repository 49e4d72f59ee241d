import { MathUtils, Quaternion, Vector3 } from 'three';
import type { Character, Pose } from '../../../core/index.js';
import { closedShare, type BodyFrame } from '../../ik/index.js';
import type { Build } from '../gaits/build.js';
import { angleAbout, flatten, Spring, turnAbout } from '../maths.js';
import type { NaturalMotionSettings } from '../settings.js';
import type { MotionState } from '../state.js';
import type { Survey } from '../tick/survey.js';
import type { Forecast } from './forecast.js';

/** The trunk leans by this share of the angle at which a body would balance, and by at most this many radians. */
const [LEAN_SHARE, MOST_LEAN] = [0.4, 0.4];
/** The share of that which is added to a start, a stop or a pivot clip. */
const BESIDE_CLIP = 0.45;
/** Earth's, in m/s². Games fall faster, but bodies that leaned for that would look weightless. */
const GRAVITY = 9.8;
/** Under this acceleration, in m/s², the legs do most of the work and the trunk stays nearly upright. */
const UPRIGHT = 3;
/** The share of the lean that the head takes back, to keep the eyes level. */
const LEVEL_HEAD = 0.55;
/** The shares of the turn still to come that the chest and the head make first, and the most that counts, in radians. */
const [CHEST_LEAD, HEAD_LEAD, MOST_LEAD] = [0.3, 0.45, 1.4];
/** The fastest that the hips are turned from the chest, in rad/s. */
const LEG_YAW_SPEED = 4;
/** The fastest that they turn over the ground, in rad/s, and the most that they are held back for that, in radians. */
const [FASTEST_HIPS, MOST_HELD] = [10.5, 0.8];
/** The knees bend by this share of the leg for each radian of lean. */
const LEAN_CROUCH = 0.05;
/** A landing sinks by this share of the leg for each m/s, up to a limit, and is deepest after this many seconds. */
const [GIVE, MOST_GIVE, GIVE_TIME] = [0.02, 0.36, 0.085];
/** The chest bows by this many radians for each length of the leg that it sinks. */
const BOW = 1.3;

const axis = /* @__PURE__ */ new Vector3();
const posedLine = /* @__PURE__ */ new Vector3();
const tilt = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();
const part = /* @__PURE__ */ new Quaternion();

/** Leans the trunk into acceleration, has the head lead a turn, turns the hips toward the travel, and gives on landing. */
export class Posture {
  /** How far the hips are turned from the way that it faces, in radians. */
  legYaw = 0;
  /** The level way that they then point. */
  readonly legsForward = new Vector3();
  /** How far they are to sink, in metres. */
  sink = 0;
  private readonly lean = [new Spring(16), new Spring(16), new Spring(16)];
  /** From the right hip to the left, as it was last drawn. */
  private readonly hipLine = new Vector3();
  private readonly lead = new Spring(24);

  constructor(
    private readonly entity: Character,
    private readonly build: Build,
    private readonly settings: NaturalMotionSettings,
    private readonly state: MotionState,
    private readonly forecast: Forecast,
  ) {}

  apply(pose: Pose, body: BodyFrame, weight: number, { landing, overlay }: Survey): void {
    const { build, state } = this;
    const { up, seconds } = body;
    // A landing clip gives by itself, and a start, a stop or a pivot has a lean of its own.
    const overlaid = overlay?.rootShare ?? 0;
    const landingShare = landing ? Math.min(landing.rootShare + overlaid, 1) : 0;
    const lean = this.findLean(body, overlay && state.manoeuvre !== 'leap' ? BESIDE_CLIP : 1) * weight;
    const give = this.findGive(body) * (1 - landingShare);
    this.sink = (give + LEAN_CROUCH * lean) * build.legLength * body.scale;
    const lead = weight * this.lead.follow(MathUtils.clamp(state.turnLeft, -MOST_LEAD, MOST_LEAD), seconds);
    this.turnLegs(body);
    const legYaw = weight * (this.legYaw + this.holdHipsBack(pose, body));
    if (lean + give + Math.abs(lead) + Math.abs(legYaw) < 1e-4) return;

    axis.crossVectors(up, tilt).normalize();
    pose.rotate(build.pelvis, turn.setFromAxisAngle(axis, lean).multiply(part.setFromAxisAngle(up, legYaw)));
    const { spine } = build;
    const twist = spine.length > 0 ? CHEST_LEAD * lead - 0.85 * legYaw : 0;
    tilt.set(1, 0, 0).applyQuaternion(body.rotation);
    turn
      .setFromAxisAngle(tilt, (BOW * give * weight) / spine.length)
      .multiply(part.setFromAxisAngle(up, twist / spine.length));
    for (let index = 0; index < spine.length; index++) pose.rotate(spine[index], turn);
    const look = (CHEST_LEAD + HEAD_LEAD) * lead - legYaw - twist;
    pose.rotate(
      build.head,
      turn.setFromAxisAngle(up, look).multiply(part.setFromAxisAngle(axis, -LEVEL_HEAD * lean)),
    );
  }

  /** Draws the body back by `lead` metres of model space, for a gait that runs ahead of its capsule. */
  recentre(pose: Pose, { rotation, scale }: BodyFrame, lead: number): void {
    if (lead === 0) return;
    const { pelvis } = this.build;
    pose.setPosition(
      pelvis,
      pose.getPosition(pelvis, tilt).add(axis.set(0, 0, -lead * scale).applyQuaternion(rotation)),
    );
  }

  /** Writes its direction to `tilt`, and returns it in radians. */
  private findLean({ seconds }: BodyFrame, share: number): number {
    const { lean, state } = this;
    const { grounded } = this.entity.controller;
    // A body leans before it goes, so the look ahead makes up for the spring's lag.
    tilt.copy(this.forecast.look(state.velocity, 0.06).acceleration);
    const size = tilt.length();
    const angle = grounded
      ? Math.min(LEAN_SHARE * Math.atan((size * size) / (size + UPRIGHT) / GRAVITY), MOST_LEAN) *
        this.settings.lean *
        share
      : 0;
    tilt.multiplyScalar(size > 0 ? angle / size : 0);
    return tilt
      .set(lean[0].follow(tilt.x, seconds), lean[1].follow(tilt.y, seconds), lean[2].follow(tilt.z, seconds))
      .length();
  }

  /** As a share of the leg's length. */
  private findGive({ alpha, dt }: BodyFrame): number {
    const { animator, controller } = this.entity;
    const time = (this.state.sinceLanding - (1 - alpha) * dt) / GIVE_TIME;
    if (time <= 0 || time > 12) return 0;
    const impact = animator.getBuiltIn('impact') / Math.sqrt(controller.sizeFactor);
    return Math.min(GIVE * impact * this.settings.landing, MOST_GIVE) * time * Math.exp(1 - time);
  }

  /** A gait that swings its hips hard would add that to a turn. Returns the yaw that takes the excess back. */
  private holdHipsBack(pose: Pose, { up, seconds }: BodyFrame): number {
    const { hipLine, build } = this;
    pose.getPosition(build.legs[0].hip, posedLine).sub(pose.getPosition(build.legs[1].hip, axis));
    turnAbout(up, flatten(posedLine, up), this.legYaw);
    if (seconds < Infinity) turnAbout(up, hipLine, this.entity.controller.baseSpin * seconds);
    const wanted = seconds < Infinity ? angleAbout(up, hipLine, posedLine) : 0;
    const most = Math.max(FASTEST_HIPS, 1.4 * this.settings.turnSpeed) * seconds;
    const excess = MathUtils.clamp(wanted - MathUtils.clamp(wanted, -most, most), -MOST_HELD, MOST_HELD);
    turnAbout(up, hipLine.copy(posedLine), -excess);
    return -excess;
  }

  private turnLegs({ seconds, rotation, up }: BodyFrame): void {
    const { state } = this;
    const wanted = state.legYaw * state.gaitWeight;
    // The hips must not add their own turn to the capsule's fastest.
    const most = Math.max(LEG_YAW_SPEED - 0.4 * Math.abs(state.turnRate), 1) * seconds;
    this.legYaw += MathUtils.clamp((wanted - this.legYaw) * closedShare(12, seconds), -most, most);
    flatten(
      this.legsForward.set(Math.sin(this.legYaw), 0, Math.cos(this.legYaw)).applyQuaternion(rotation),
      up,
    ).normalize();
  }
}
