import { Quaternion, Vector3 } from 'three';
import type { Controller, Pose } from '../../../core/index.js';

/**
 * Feet start afresh after a move this much farther than its speed explains, in metres. After a teleport or a
 * restore the limit is lower, but not 0, since a client that predicts restores its character all the time.
 */
const [LEAP, LEAP_AT_CUT] = [0.4, 0.05];
/** The fastest that a foot or the pelvis is raised or lowered, in m/s: at a stand, and more for each m/s of travel. */
const [CLIMB_SPEED, CLIMB_PER_SPEED] = [2.5, 1.5];

const before = /* @__PURE__ */ new Vector3();
const scales = /* @__PURE__ */ new Vector3();

/** The floor that the clips were made on, as it is drawn in this frame: with step smoothing and any model offset. */
export class BodyFrame {
  readonly origin = new Vector3();
  readonly rotation = new Quaternion();
  readonly up = new Vector3();
  /** Level, over the ground, in m/s. */
  readonly velocity = new Vector3();
  scale = 1;
  alpha = 1;
  /** Since the last frame, or Infinity if this one does not follow from it. */
  seconds = Infinity;

  constructor(
    private readonly controller: Controller,
    /** The length of a tick. */
    readonly dt: number,
  ) {}

  read({ modelMatrix, alpha, cut }: Pose, seconds: number): void {
    const { velocity, ground, position, previousPosition, up } = this.controller;
    before.copy(this.origin);
    modelMatrix.decompose(this.origin, this.rotation, scales);
    this.up.copy(up);
    this.scale = scales.y;
    this.alpha = alpha;
    const explained = 2 * (velocity.length() + ground.velocity.length()) * seconds;
    this.seconds =
      before.distanceTo(this.origin) > (cut ? LEAP_AT_CUT : LEAP) + explained ? Infinity : seconds;
    this.velocity.subVectors(position, previousPosition).divideScalar(this.dt);
    this.velocity.sub(ground.velocity).projectOnPlane(up).clampLength(0, velocity.length());
  }

  /** How far a foot or the pelvis may be raised or lowered in this frame. */
  get mostClimb(): number {
    return (CLIMB_SPEED + CLIMB_PER_SPEED * this.velocity.length()) * this.seconds;
  }

  /** How far a point is above the floor. */
  heightOf(point: Vector3): number {
    return point.dot(this.up) - this.origin.dot(this.up);
  }
}
