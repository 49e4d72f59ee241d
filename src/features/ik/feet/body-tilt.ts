import { Quaternion, Vector3 } from 'three';
import type { Pose } from '../../../core/index.js';
import { closedShare } from '../smoothing.js';
import { Spot, type Terrain } from '../terrain.js';
import type { BodyFrame } from './body-frame.js';

/** How quickly the body follows the ground, per second. */
const SHARPNESS = 8;
/** The ground is felt at least this share of the body's length to each side, or one stair's edge would roll it over. */
const LEAST_WIDTH = 0.3;

const point = /* @__PURE__ */ new Vector3();
const normal = /* @__PURE__ */ new Vector3();
const spot = /* @__PURE__ */ new Spot();

/** Pitches and rolls a body with more than two feet, so that it lies along the ground under them. */
export class BodyTilt {
  /** In world space. */
  readonly turn = new Quaternion();
  /** The middle of the feet, on the clip's floor, in world space. The body turns about it. */
  readonly pivot = new Vector3();
  /** How far the ground is above that, in metres. */
  rise = 0;
  /** Rise over run, to its left and ahead. */
  private readonly slope = new Vector3();
  private readonly middle: Vector3;
  private readonly half: Vector3;

  /** `feet` are where they rest, in model space. */
  constructor(
    private readonly terrain: Terrain,
    feet: readonly Vector3[],
  ) {
    const [least, most] = [feet[0].clone(), feet[0].clone()];
    for (const foot of feet) {
      least.min(foot);
      most.max(foot);
    }
    this.middle = least.clone().lerp(most, 0.5).setY(0);
    this.half = most.sub(least).divideScalar(2);
    this.half.z = Math.max(this.half.z, LEAST_WIDTH * this.half.x);
    this.half.x = Math.max(this.half.x, LEAST_WIDTH * this.half.z);
  }

  /** In the air, it levels out. */
  update(body: BodyFrame, isStanding: boolean, weight: number): void {
    const { middle, half, slope } = this;
    const { maxSlope, stepHeight } = this.terrain.controller.settings;
    const steepest = Math.tan(Math.min(maxSlope, 1));
    let [across, along, mean] = [0, 0, 0];
    for (let corner = 0; corner < 4 && isStanding; corner++) {
      const [x, z] = [corner % 2 === 0 ? 1 : -1, corner < 2 ? 1 : -1];
      point
        .set(x * half.x, 0, z * half.z)
        .add(middle)
        .multiplyScalar(body.scale);
      const reach = Math.max(stepHeight, steepest * point.length());
      point.applyQuaternion(body.rotation).add(body.origin);
      const height = this.terrain.ground(point, reach, reach, spot) ? body.heightOf(spot.point) : 0;
      across += (x * height) / (4 * half.x * body.scale);
      along += (z * height) / (4 * half.z * body.scale);
      mean += height / 4;
    }
    const share = closedShare(SHARPNESS, body.seconds);
    slope.lerp(point.set(across, 0, along).clampLength(0, steepest), share);
    this.rise += (mean - this.rise) * share;
    normal.copy(slope).multiplyScalar(-weight).setY(1).normalize().applyQuaternion(body.rotation);
    this.turn.setFromUnitVectors(body.up, normal);
    this.pivot.copy(middle).multiplyScalar(body.scale).applyQuaternion(body.rotation).add(body.origin);
  }

  /** Turns a joint, and all that hangs from it, about a point this many metres over the pivot. */
  apply(pose: Pose, joint: number, up: Vector3, height: number): void {
    point.copy(this.pivot).addScaledVector(up, height);
    pose.setPosition(joint, pose.getPosition(joint, normal).sub(point).applyQuaternion(this.turn).add(point));
    pose.rotate(joint, this.turn);
  }
}
