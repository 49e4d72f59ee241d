import { MathUtils, Quaternion, Vector3 } from 'three';
import type { Pose } from '../../core/index.js';
import { closedShare } from './smoothing.js';

/** Turning a joint also moves what it aims, so the last joint goes over its work this many times more. */
const REFINEMENTS = 3;
/** The clip's own turn away from straight ahead, in radians, over which the chain lets go: in a roll or a spin. */
const [HOLDS_UNTIL, LETS_GO_BY] = [1.5, 2.2];
const UP = /* @__PURE__ */ new Vector3(0, 1, 0);
const SIDE = /* @__PURE__ */ new Vector3(1, 0, 0);

const body = /* @__PURE__ */ new Quaternion();
const toBody = /* @__PURE__ */ new Quaternion();
const turn = /* @__PURE__ */ new Quaternion();
const part = /* @__PURE__ */ new Quaternion();
const origin = /* @__PURE__ */ new Vector3();
const current = /* @__PURE__ */ new Vector3();
const wanted = /* @__PURE__ */ new Vector3();
const goal = /* @__PURE__ */ new Vector3();
const axis = /* @__PURE__ */ new Vector3();
const unused = /* @__PURE__ */ new Vector3();

const yawOf = ({ x, z }: Vector3): number => Math.atan2(x, z);
const pitchOf = ({ x, y, z }: Vector3): number => Math.atan2(y, Math.sqrt(x * x + z * z));

export interface AimSettings {
  /** From the body outward. */
  joints: readonly number[];
  /** Each joint's part of the turn, in any unit. */
  shares: readonly number[];
  /** The joint that points, which is or hangs from the last of `joints`. */
  pointer: number;
  /** The way that it points, in its own frame. Without one, the pose is taken to point straight ahead. */
  axis: Vector3 | undefined;
  /** The first joint's up, in its own frame. */
  upright: Vector3;
  maxYaw: number;
  maxPitch: number;
  sharpness: number;
}

/** Spreads a turn towards a target over a chain of joints, as a yaw and a pitch, so that nothing rolls. */
export class AimChain {
  /** Where it points, in radians from the model's straight ahead. */
  private yaw = 0;
  private pitch = 0;

  constructor(private readonly settings: AimSettings) {}

  /** `seconds` is the time since the last call, or Infinity to point there at once. */
  solve(pose: Pose, target: Vector3, weight: number, seconds: number): void {
    const { joints, shares, pointer } = this.settings;
    pose.modelMatrix.decompose(unused, body, unused);
    toBody.copy(body).invert();
    pose.getRotation(pointer, turn);
    if (this.settings.axis) axis.copy(this.settings.axis);
    else axis.set(0, 0, 1).applyQuaternion(body).applyQuaternion(part.copy(turn).invert());

    this.read(pose, target);
    const distance = wanted.length();
    this.follow(seconds);
    const hold = weight * this.grip(pose);
    const yaw = MathUtils.lerp(yawOf(current), this.yaw, hold);
    const pitch = MathUtils.lerp(pitchOf(current), this.pitch, hold);
    // A target within the body's own reach would swing about as the spine moved the pointer past it.
    const nearest = 2 * pose.getPosition(joints[0], goal).distanceTo(origin);
    goal.setFromSphericalCoords(Math.max(distance, nearest, 1e-3), Math.PI / 2 - pitch, yaw);
    goal.applyQuaternion(body).add(origin);

    let left = 0;
    for (const share of shares) left += share;
    for (let index = 0; index < joints.length; left -= shares[index++])
      this.turnJoint(pose, joints[index], left > 0 ? shares[index] / left : 0);
    const last = joints[joints.length - 1];
    for (let pass = 0; pass < REFINEMENTS && last !== pointer; pass++) this.turnJoint(pose, last, 1);
  }

  /** Where the pointer is, and in the model's frame, where it points and where `target` lies. */
  private read(pose: Pose, target: Vector3): void {
    const { pointer } = this.settings;
    current.copy(axis).applyQuaternion(pose.getRotation(pointer, turn)).applyQuaternion(toBody);
    wanted.subVectors(target, pose.getPosition(pointer, origin)).applyQuaternion(toBody);
  }

  /** The angles are smoothed after they are limited, so a target that passes behind is met round the front. */
  private follow(seconds: number): void {
    const { maxYaw, maxPitch, sharpness } = this.settings;
    const share = closedShare(sharpness, seconds);
    this.yaw += (MathUtils.clamp(yawOf(wanted), -maxYaw, maxYaw) - this.yaw) * share;
    this.pitch += (MathUtils.clamp(pitchOf(wanted), -maxPitch, maxPitch) - this.pitch) * share;
  }

  private grip(pose: Pose): number {
    const { joints, upright } = this.settings;
    const lean = unused.copy(upright).applyQuaternion(pose.getRotation(joints[0], turn).premultiply(toBody));
    const away = Math.max(Math.abs(yawOf(current)), 1.4 * lean.angleTo(UP), 1.4 * Math.abs(pitchOf(current)));
    return 1 - MathUtils.smoothstep(away, HOLDS_UNTIL, LETS_GO_BY);
  }

  private turnJoint(pose: Pose, joint: number, share: number): void {
    this.read(pose, goal);
    const yaw = yawOf(current);
    turn.copy(body).multiply(part.setFromAxisAngle(UP, MathUtils.lerp(yaw, yawOf(wanted), share)));
    turn.multiply(part.setFromAxisAngle(SIDE, (pitchOf(current) - pitchOf(wanted)) * share));
    pose.rotate(joint, turn.multiply(part.setFromAxisAngle(UP, -yaw)).multiply(toBody));
  }
}
