import { QueryFilterFlags, Ray, type Ball, type Collider } from '@dimforge/rapier3d-compat';
import { Vector3 } from 'three';
import type { Controller } from '../../index.js';
import type { CameraSettings } from './settings.js';
import type { Subject } from './subject.js';

const UNTURNED = { x: 0, y: 0, z: 0, w: 1 };
/** The sine of the angle below which a ball only grazes a surface, and its gap says little of where it stops. */
const GRAZING = 0.05;

const centre = /* @__PURE__ */ new Vector3();

/** What the camera must stay out of. */
export class Obstacles {
  private readonly ball: Ball;
  private readonly ray = new Ray(new Vector3(), new Vector3());
  private readonly characters: Iterable<{ controller: Controller }>;

  constructor(
    private readonly subject: Subject,
    private readonly settings: CameraSettings,
  ) {
    this.ball = new subject.sim.rapier.Ball(1);
    this.characters = subject.sim.world.with('controller');
  }

  /** How far, up to `reach`, a ball goes from `origin` along a unit vector. */
  freeDistance(origin: Vector3, direction: Vector3, reach: number, radius: number): number {
    const { ball, ray, blocks } = this;
    const { physics } = this.subject.sim;
    const { collider: own, settings } = this.subject.entity.controller;
    const groups = this.settings.filter ? undefined : settings.collisionGroups;
    const flags = QueryFilterFlags.EXCLUDE_SENSORS;
    ball.radius = radius;
    // prettier-ignore
    const hit = physics.castShape(
      origin, UNTURNED, direction, ball, 0, reach + radius, false, flags, groups, own, undefined, blocks,
    );
    let free = hit?.time_of_impact ?? Infinity;

    // On a very large collider a cast is centimetres out, and differently on each frame. The nearest point is exact.
    centre.copy(origin).addScaledVector(direction, hit ? free : 0);
    const nearest = hit?.collider.projectPoint(centre, true);
    const gap = nearest ? centre.sub(nearest.point).length() : 0;
    const approach = gap > 0 && gap <= 2 * radius ? -direction.dot(centre) / gap : 0;
    if (approach > GRAZING) free += (gap - radius) / approach;

    // A ball that starts against a wall may slip into it, and a ray cannot.
    ray.origin = origin;
    ray.dir = direction;
    const wall = physics.castRay(ray, reach + radius, true, flags, groups, own, undefined, blocks);
    return Math.max(0, Math.min(reach, free, (wall?.timeOfImpact ?? Infinity) - radius));
  }

  private readonly blocks = (collider: Collider): boolean => {
    if (this.settings.filter) return this.settings.filter(collider);
    const body = collider.parent();
    if (body?.isDynamic() || this.subject.entity.controller.ignores(body)) return false;
    // The limbs of a frozen ragdoll are fixed, and keep their extra iterations.
    if (body?.isFixed() && body.additionalSolverIterations() > 0) return false;
    if (body?.isKinematic()) {
      for (const { controller } of this.characters) if (controller.collider === collider) return false;
    }
    return this.subject.entity.controller.settings.filter?.(collider) ?? true;
  };
}
