import { Quaternion, Vector3 } from 'three';
import { parentOf } from '../../../compat/rapier-colliders.js';
import type { Pose } from '../../../core/index.js';
import { Spot } from '../../ik/index.js';
import type { Stance } from '../drawn/stance.js';
import type { MoveState } from '../move.js';
import type { Traverser } from '../traverser.js';

/** The most that a wall's normal points up or down. */
const UPRIGHT = 0.26;
/** Normals with a larger cosine between them are those of one wall. */
const SAME_WALL = 0.8;

const origin = /* @__PURE__ */ new Vector3();
const model = /* @__PURE__ */ new Vector3();
const base = /* @__PURE__ */ new Vector3();
const tilt = /* @__PURE__ */ new Quaternion();
const part = /* @__PURE__ */ new Quaternion();

/** What the last cast found. */
export const spot = /* @__PURE__ */ new Spot();

export const isSameWall = (a: Vector3, b: Vector3): boolean => a.dot(b) > SAME_WALL;

/** Casts from the capsule's axis, `height` metres up, to `gap` metres beyond its side. */
export function castFrom(
  { controller, terrain }: Traverser,
  height: number,
  direction: Vector3,
  gap: number,
): boolean {
  origin.copy(controller.position).addScaledVector(controller.up, height);
  return terrain.cast(origin, direction, controller.radius + gap, spot);
}

/** Whether there is one wall that way at both the shoulders and the hips. It leaves a level normal in `spot`. */
export function findWall(traverser: Traverser, direction: Vector3, gap: number): boolean {
  const { build, controller } = traverser;
  const isWallAt = (height: number): boolean =>
    castFrom(traverser, height, direction, gap) && Math.abs(spot.normal.dot(controller.up)) < UPRIGHT;
  if (!isWallAt(build.hips / 2) || !isWallAt(build.shoulders)) return false;
  spot.normal.projectOnPlane(controller.up).normalize();
  return true;
}

/** The velocity of what is at `spot`. */
export function readSpotVelocity({ controller }: Traverser, out: Vector3): Vector3 {
  const body = parentOf(controller.physics, spot.collider!);
  return body && !body.isFixed() ? out.copy(body.velocityAtPoint(spot.point)) : out.set(0, 0, 0);
}

/** The state of a move whose feet are on a wall or a slope. */
export class OnSurface implements MoveState {
  age = 0;
  readonly normal = new Vector3();
  /** A point of the surface, as it is at the start of the tick. */
  readonly point = new Vector3();
  /** Of the surface, in m/s. */
  readonly velocity = new Vector3();

  readSpot(traverser: Traverser): void {
    this.normal.copy(spot.normal);
    this.point.copy(spot.point);
    readSpotVelocity(traverser, this.velocity);
  }

  /** How far a point is from the surface, `seconds` into the tick. */
  distanceTo(point: Vector3, seconds = 0): number {
    const { normal } = this;
    return point.dot(normal) - this.point.dot(normal) - this.velocity.dot(normal) * seconds;
  }

  /**
   * Takes a pose that stands on level ground, and stands it on the surface beside the point `height` metres up the
   * capsule. The body leans by `lean` of the angle between the two, and each foot turns by `footTurn` of it.
   */
  stand(
    traverser: Traverser,
    pose: Pose,
    stance: Stance,
    height: number,
    lean: number,
    footTurn: number,
  ): void {
    const { up } = traverser.controller;
    const { hips, legs } = traverser.build.joints!;
    model.setFromMatrixPosition(pose.modelMatrix);
    base.copy(model).addScaledVector(up, height);
    base.addScaledVector(this.normal, -this.distanceTo(base, pose.alpha * traverser.course.app.sim.dt));
    tilt.setFromUnitVectors(up, this.normal);
    stance.turn.identity().slerp(tilt, lean);
    stance.pin(
      hips,
      pose.getPosition(hips, origin).sub(model).applyQuaternion(stance.turn).multiplyScalar(0.92).add(base),
    );
    part.identity().slerp(tilt, footTurn);
    for (let side = 0; side < legs.length; side++) {
      const foot = stance.feet[side];
      const leg = legs[side];
      pose.getRotation(leg.chain.end, foot.rotation);
      pose.getPosition(leg.chain.end, foot.point).sub(model).add(leg.endToTip(foot.rotation, origin));
      // A foot that is lifted stays near the surface, and comes up toward the body.
      const lift = Math.max(foot.point.dot(up), 0);
      foot.point.projectOnPlane(up).applyQuaternion(tilt).add(base);
      foot.point.add(origin.copy(up).applyQuaternion(stance.turn).multiplyScalar(lift));
      foot.point.sub(leg.endToTip(foot.rotation.premultiply(part), origin));
      foot.weight = 1;
    }
  }
}
