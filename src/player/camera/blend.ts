import { Euler, MathUtils, Quaternion, Vector3, type Camera } from 'three';
import type { Shot } from './rig.js';

const angles = /* @__PURE__ */ new Euler();
const turn = /* @__PURE__ */ new Quaternion();
const now = /* @__PURE__ */ new Vector3();

/** Writes pitch, yaw and roll about the camera's up. Blending these keeps the horizon level, which a slerp would tilt. */
function anglesOf(rotation: Quaternion, frame: Quaternion, out: Vector3): Vector3 {
  return out.setFromEuler(angles.setFromQuaternion(turn.copy(frame).invert().multiply(rotation), 'YXZ'));
}

const wrap = (angle: number): number => Math.atan2(Math.sin(angle), Math.cos(angle));

/** Eases the camera from where it was to where a rig wants it. */
export class Blend {
  /** The share of the way that is still to go, from 1 to 0. */
  left = 0;
  private elapsed = 0;
  private duration = 0;
  private orbits = false;
  /** In world space, or while it orbits, from the pivot and in the camera's own frame. */
  private readonly from = new Vector3();
  private readonly fromRotation = new Quaternion();
  private readonly turnLeft = new Vector3();

  /** `frame` takes +Y to the camera's up. */
  constructor(private readonly frame: Quaternion) {}

  /** With a `pivot`, it swings round that and goes along with it, so that the character stays in the picture. */
  start(camera: Camera, shot: Shot, duration: number, pivot: Vector3 | undefined): void {
    const { from, fromRotation, turnLeft } = this;
    this.elapsed = 0;
    this.duration = duration;
    this.orbits = !!pivot;
    camera.getWorldPosition(from);
    camera.getWorldQuaternion(fromRotation);
    if (pivot) from.add(shot.moved).sub(pivot).applyQuaternion(turn.copy(fromRotation).invert());
    anglesOf(fromRotation, this.frame, turnLeft).sub(anglesOf(shot.rotation, this.frame, now));
    turnLeft.set(turnLeft.x, wrap(turnLeft.y), wrap(turnLeft.z));
  }

  stop(): void {
    this.duration = 0;
  }

  /** Draws the shot back toward where the blend began. */
  apply({ position, rotation, seconds }: Shot, pivot: Vector3): void {
    this.elapsed += seconds;
    const left = (this.left = 1 - MathUtils.smoothstep(this.elapsed, -Number.MIN_VALUE, this.duration));
    if (left === 0) return;
    if (this.orbits) position.sub(pivot).applyQuaternion(turn.copy(rotation).invert());
    position.lerp(this.from, left);
    anglesOf(rotation, this.frame, now).addScaledVector(this.turnLeft, left);
    rotation.setFromEuler(angles.setFromVector3(now, 'YXZ')).premultiply(this.frame);
    if (this.orbits) position.applyQuaternion(rotation).add(pivot);
  }
}
