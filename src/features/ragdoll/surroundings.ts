import {
  QueryFilterFlags,
  Ray,
  type Collider,
  type RayColliderIntersection,
} from '@dimforge/rapier3d-compat';
import { Quaternion, Vector3 } from 'three';
import { rapierOf } from '../../compat/rapier-copy.js';
import type { Controller } from '../../core/index.js';
import { isFrozenLimb, lowestPoint, shiftLimb } from './bodies.js';
import type { Support } from './fall.js';
import type { Limb } from './limb.js';

/** Room is sought on rings of this many places, a radius apart, out to this many radii. */
const PLACES_ON_RING = 12;
const RINGS = 8;
/** A capsule that fits when this much slimmer is freed by the controller, with a nudge. */
const SLIMMER = 0.9;
/** In heights of the character: how far below its hips the ground may be, and how far a buried body is moved. */
const GROUND_REACH = 0.6;
const MOST_LIFT = 0.25;
const SLOPE_DOUBT = 0.15;
/** The steepest slope that a get-up lies along, as rise over run. */
const STEEPEST = 1;
/** A face whose normal has less along up than this is a wall. */
const LEAST_UP = 0.5;

const direction = /* @__PURE__ */ new Vector3();
const from = /* @__PURE__ */ new Vector3();
const point = /* @__PURE__ */ new Vector3();
const normal = /* @__PURE__ */ new Vector3();

/** What a ragdoll asks of the world round it. It sees what the capsule would, and never the ragdoll's own limbs. */
export class Surroundings {
  private readonly ray = new Ray(from, direction);
  private seesCharacters = true;
  private seesFrozenLimbs = true;

  constructor(
    private readonly controller: Controller,
    private readonly limbs: readonly Limb[],
  ) {}

  /** What is under `position`, if anything is near. */
  findSupport(position: Vector3): Support | undefined {
    const hit = this.groundBelow(position);
    return hit ? { body: hit.collider.parent() } : undefined;
  }

  /** What is within `reach` under `position`, characters aside. */
  findFloor(position: Vector3, reach: number): RayColliderIntersection | undefined {
    this.seesCharacters = false;
    const hit = this.cast(position, normal.copy(this.controller.up).negate(), reach, 0);
    this.seesCharacters = true;
    return hit ?? undefined;
  }

  /** The normal of the level within `reach` along a unit vector, unless it could be lain on. Use it at once. */
  findWall(position: Vector3, along: Vector3, reach: number): Vector3 | undefined {
    this.seesCharacters = false;
    const hit = this.cast(position, along, reach, QueryFilterFlags.EXCLUDE_DYNAMIC);
    this.seesCharacters = true;
    const isWall = hit && hit.timeOfImpact > 0 && normal.copy(hit.normal).dot(this.controller.up) < LEAST_UP;
    return isWall ? normal : undefined;
  }

  /**
   * The turn, in the frame of `rotation`, from level to the plane through `feet` that best fits the ground under the
   * limbs. On stairs that is the slope of the flight.
   */
  findSlope(feet: Vector3, rotation: Quaternion): Quaternion {
    const { settings } = this.controller;
    const toLocal = rotation.clone().invert();
    // A body is narrow, so it says little of the slope across it. This favours level ground there.
    const doubt = (SLOPE_DOUBT * settings.height) ** 2;
    let [xx, xz, zz, xy, zy] = [doubt, 0, doubt, 0, 0];
    for (const { plan, current } of this.limbs) {
      const hit = this.groundBelow(current.toWorld(plan.middle, point));
      if (!hit || hit.timeOfImpact === 0) continue;
      const { x, y, z } = point
        .addScaledVector(direction, hit.timeOfImpact)
        .sub(feet)
        .applyQuaternion(toLocal);
      [xx, xz, zz, xy, zy] = [xx + x * x, xz + x * z, zz + z * z, xy + x * y, zy + z * y];
    }
    const downhill = new Vector3(xz * zy - zz * xy, 0, xz * xy - xx * zy).divideScalar(xx * zz - xz * xz);
    downhill.clampLength(0, STEEPEST).setY(1).normalize();
    return new Quaternion().setFromUnitVectors(normal.set(0, 1, 0), downhill);
  }

  /** The shift that takes the limbs' targets out of the level. An animated foot may be inside a stair. */
  findLift(out: Vector3, isStanding: boolean): Vector3 {
    const [root] = this.limbs;
    const hips = root.target.toWorld(root.plan.middle, new Vector3());
    const hipsShift = new Vector3();
    if (isStanding) hips.add(this.findWayOut(hips, hipsShift));
    out.set(0, 0, 0);
    for (const { plan, target } of this.limbs.slice(1)) {
      const toward = target.toWorld(plan.middle, point).add(hipsShift).sub(hips);
      const reach = toward.length() + plan.half.length();
      const hit = this.cast(
        from.addVectors(hips, out),
        toward.normalize(),
        reach,
        QueryFilterFlags.EXCLUDE_DYNAMIC,
      );
      if (!hit || hit.timeOfImpact === 0) continue;
      const surface = from.addScaledVector(direction, hit.timeOfImpact).sub(out).dot(normal.copy(hit.normal));
      out.addScaledVector(
        normal,
        Math.max(surface - lowestPoint(plan, target, normal) - hipsShift.dot(normal), 0),
      );
    }
    return out.clampLength(0, MOST_LIFT * this.controller.settings.height).add(hipsShift);
  }

  /** As `findLift`, for a body that was put down whole. It looks through characters, one of whom may stand in it. */
  findRoomToLie(out: Vector3): Vector3 {
    this.seesCharacters = false;
    this.findLift(out, true);
    this.seesCharacters = true;
    return out;
  }

  /** The shift that brings the hips to the capsule's side of a wall. A clip can lean or lunge through one. */
  private findWayOut(hips: Vector3, out: Vector3): Vector3 {
    const { position, up, height } = this.controller;
    const distance = point.subVectors(hips, from.copy(position).addScaledVector(up, height / 2)).length();
    const hit =
      distance > 0 && this.cast(from, point.normalize(), distance, QueryFilterFlags.EXCLUDE_DYNAMIC);
    if (!hit || hit.timeOfImpact === 0) return out;
    const kept = Math.max(hit.timeOfImpact - this.limbs[0].plan.half.length(), 0);
    return out.copy(direction).multiplyScalar(kept - distance);
  }

  /** Moves the body back if a limb went through the level on this tick, as one can in a very hard landing. */
  undoTunnelling(): void {
    for (const { plan, current, previous, body } of this.limbs) {
      const thickness = Math.min(plan.half.x, plan.half.y, plan.half.z);
      const travel = current.toWorld(plan.middle, point).sub(previous.toWorld(plan.middle, from));
      const distance = travel.length();
      const hit =
        distance > thickness / 2 &&
        this.cast(from, travel.normalize(), distance, QueryFilterFlags.ONLY_FIXED);
      if (!hit || hit.timeOfImpact === 0) continue;
      const depth = (hit.timeOfImpact - distance) * direction.dot(normal.copy(hit.normal));
      for (const limb of this.limbs) shiftLimb(limb, point.copy(normal).multiplyScalar(depth + thickness));
      point.copy(body!.linvel(point));
      if (point.dot(normal) < 0) body!.setLinvel(point.projectOnPlane(normal), true);
    }
  }

  isOverGround(position: Vector3): boolean {
    return this.groundBelow(position) !== null;
  }

  /** The nearest place to `wanted` with ground, room to stand, and no wall between it and `hips`. */
  findRoom(hips: Vector3, wanted: Vector3): Vector3 | undefined {
    const { settings, up, rotation } = this.controller;
    const place = new Vector3();
    for (let ring = 0; ring <= RINGS; ring++) {
      for (let index = 0; index < (ring === 0 ? 1 : PLACES_ON_RING); index++) {
        const angle = (2 * Math.PI * index) / PLACES_ON_RING;
        place.set(Math.sin(angle), 0, Math.cos(angle)).applyQuaternion(rotation);
        place
          .multiplyScalar(ring * settings.radius)
          .add(wanted)
          .sub(hips)
          .projectOnPlane(up);
        // Level with the hips, or else a step higher, for a body that lies on stairs.
        for (const rise of [0, settings.stepHeight]) {
          const feet = this.standingPlace(hips, place.clone().addScaledVector(up, rise));
          if (feet) return feet;
        }
      }
    }
    return undefined;
  }

  private standingPlace(hips: Vector3, offset: Vector3): Vector3 | undefined {
    const { settings, up, rotation, physics } = this.controller;
    const distance = offset.length();
    if (
      distance > 0 &&
      this.cast(hips, point.copy(offset).normalize(), distance, QueryFilterFlags.EXCLUDE_DYNAMIC)
    )
      return undefined;
    const ground = this.groundBelow(offset.add(hips));
    if (!ground) return undefined;
    const feet = offset.addScaledVector(up, -ground.timeOfImpact);
    // Whatever is lower than a step, the capsule can stand on.
    const clearance = Math.min(settings.stepHeight, settings.height / 3);
    const half = (settings.height - clearance) / 2;
    const radius = Math.min(SLIMMER * settings.radius, half);
    const centre = point.copy(feet).addScaledVector(up, clearance + half);
    // prettier-ignore
    const obstacle = physics.intersectionWithShape(
      centre, rotation, new (rapierOf(physics).Capsule)(half - radius, radius), QueryFilterFlags.EXCLUDE_SENSORS,
      settings.collisionGroups, undefined, undefined, this.blocks,
    );
    return obstacle ? undefined : feet;
  }

  private groundBelow(position: Vector3): RayColliderIntersection | null {
    const { up, settings } = this.controller;
    return this.cast(position, normal.copy(up).negate(), GROUND_REACH * settings.height, 0);
  }

  private cast(
    origin: Vector3,
    along: Vector3,
    reach: number,
    skips: number,
  ): RayColliderIntersection | null {
    const { physics, settings } = this.controller;
    from.copy(origin);
    direction.copy(along);
    const flags = skips | QueryFilterFlags.EXCLUDE_SENSORS;
    // A pile that counted as level would wall in whoever lies in it.
    this.seesFrozenLimbs = !(skips & QueryFilterFlags.EXCLUDE_DYNAMIC);
    // prettier-ignore
    const hit = physics.castRayAndGetNormal(
      this.ray, reach, true, flags, settings.collisionGroups, undefined, undefined, this.blocks,
    );
    this.seesFrozenLimbs = true;
    return hit;
  }

  private readonly blocks = (collider: Collider): boolean => {
    const { controller, limbs } = this;
    if (collider === controller.collider || !collider.isEnabled()) return false;
    if (!this.seesCharacters && collider.solverGroups() === 0) return false;
    for (const limb of limbs) if (limb.collider === collider) return false;
    if (!this.seesFrozenLimbs && isFrozenLimb(collider.parent())) return false;
    return controller.settings.filter?.(collider) ?? true;
  };
}
