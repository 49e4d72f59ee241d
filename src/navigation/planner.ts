import type { NavMesh } from 'recast-navigation';
import { Vector3 } from 'three';
import type { Capsule, Entity } from '../index.js';
import { findDetour, type Bystander } from './detour.js';
import { Doorways } from './doorways.js';
import type { LevelFrame } from './level-frame.js';
import type { PathFinder } from './path-finder.js';
import type { Walker } from './route.js';
import { takeTurn } from './take-turns.js';

/** In seconds. */
const PLAN_INTERVAL = 0.3;
/** In radii. In a queue it cuts a corner that is this near, since there is no room for all to touch it. */
const CORNER_CUT = 1.5;
/** It plans round at most this many who stand within this many radii. */
const [MOST_BYSTANDERS, BYSTANDER_RANGE] = [16, 20];
/** In m/s. */
const STANDING = 0.05;

const position = /* @__PURE__ */ new Vector3();

/** Keeps each walker's path, and its turn at the next doorway, up to date. */
export class Planner {
  private readonly doorways: Doorways;

  constructor(
    navMesh: NavMesh,
    private readonly finder: PathFinder,
    private readonly frame: LevelFrame,
    private readonly everyone: () => readonly (Entity & Capsule)[],
  ) {
    this.doorways = new Doorways(navMesh, finder.radius);
  }

  /** Runs before `moveTo` steers. `walkers` are all who have a route. */
  update(walker: Walker, walkers: readonly Walker[], dt: number): void {
    const { controller, navmeshRoute: route } = walker;
    route.untilPlan -= dt;
    if (route.untilPlan <= 0 && controller.grounded) this.plan(walker);
    // One that is down or carried must not hold a door.
    if (!controller.enabled) route.turn = 'far';
    else takeTurn(route, this.frame.toLocal(position.copy(controller.position)), walkers, this.finder, dt);
  }

  /** Finds the way from where the character is now. */
  plan(walker: Walker): void {
    const { frame, finder } = this;
    const { transform, navmeshRoute: route } = walker;
    const { points, polygons, partial } = finder.find(
      frame.toLocal(position.copy(transform.position)),
      route.goal,
    );
    const cuts = route.turn === 'going' && points.length > 1;
    if (cuts && points[0].distanceTo(position) < CORNER_CUT * finder.radius) points.shift();
    if (route.wasBlocked)
      points.unshift(...findDetour(position, points[0], this.findBystanders(walker), finder));
    route.move!.reroute(
      points.map((point) => frame.toWorld(point)),
      partial,
    );
    route.untilPlan = PLAN_INTERVAL;

    const { crossing } = route;
    const found = this.doorways.findCrossing(polygons);
    if (found.doorway !== crossing.doorway || found.direction.dot(crossing.direction) < 0) route.turn = 'far';
    crossing.isInside = found.isInside;
    // Its place in the queue is measured from the entry, so that stays until it is through.
    if (route.turn !== 'going') crossing.copy(found);
  }

  private findBystanders({ controller: own }: Walker): Bystander[] {
    const distanceTo = ({ controller }: Capsule): number => controller.position.distanceTo(own.position);
    return this.everyone()
      .filter(
        ({ controller, moveTo }) => !moveTo && controller.enabled && controller.velocity.length() < STANDING,
      )
      .filter((other) => distanceTo(other) < BYSTANDER_RANGE * own.radius)
      .sort((a, b) => distanceTo(a) - distanceTo(b))
      .slice(0, MOST_BYSTANDERS)
      .map(({ controller }) => ({
        position: this.frame.toLocal(controller.position.clone()),
        clearance: controller.radius + own.radius,
      }));
  }
}
