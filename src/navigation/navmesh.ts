import type { NavMesh } from 'recast-navigation';
import { Vector3, type Vector3Like } from 'three';
import { checkVector, type Capsule, type Entity } from '../index.js';
import { moveTo, type MoveTo, type MoveToOptions } from '../traversal/index.js';
import type { LevelFrame } from './level-frame.js';
import type { NavmeshSettings } from './options.js';
import { PathFinder } from './path-finder.js';
import { Planner } from './planner.js';
import type { Navigation } from './plugin.js';
import { Route, type Walker } from './route.js';
import { Traffic } from './traffic.js';

/** What `navmesh.findPath` found. */
export interface NavmeshPath {
  /** The corners after the start, and then the end, in world space. There is at least one. */
  points: Vector3[];
  /** Whether the goal cannot be reached, so that the path ends as near it as it can. */
  partial: boolean;
}

/** Where characters can walk in a level. */
export class Navmesh {
  /** What snapshots and saved games call it. */
  readonly name: string;
  /** @internal */
  readonly planner: Planner;
  /** @internal */
  readonly traffic: Traffic;
  private readonly finder: PathFinder;

  /** @internal */
  constructor(
    private readonly navigation: Navigation,
    private readonly baked: NavMesh,
    /** @internal */
    readonly frame: LevelFrame,
    { name, radius, height }: NavmeshSettings,
  ) {
    const { navmeshes, everyone } = navigation;
    this.name = name;
    this.finder = new PathFinder(baked, radius, height);
    this.planner = new Planner(baked, this.finder, frame, everyone);
    this.traffic = new Traffic(baked, this.finder, frame, everyone);
    navmeshes.get(name)?.remove();
    navmeshes.set(name, this);
  }

  /**
   * As `moveTo`, but the character finds its way round walls, avoids others and takes its turn at doors. If the point
   * cannot be reached, it goes as near as it can, and is then `stuck`.
   *
   * @example
   * const navmesh = await buildNavmesh(sim, level);
   * navmesh.moveTo(guard, hero.transform.position, { speed: 3, tolerance: 1.2 });
   */
  moveTo(entity: Capsule, point: Vector3Like, options?: MoveToOptions): MoveTo {
    const goal = this.toLocal('moveTo', 'The point to move to', point);
    const { sim, world } = this.navigation.app;
    const { navmeshRoute: last } = (entity ?? {}) as Entity;
    // A new goal in mid-walk keeps its place in the queue for a door.
    const route = last && !last.move?.outcome && last.navmesh === this.name ? last : new Route();
    route.move = moveTo(sim, entity, point, options);
    route.navmesh = this.name;
    route.goal.copy(goal);
    route.tolerance = options?.tolerance ?? 0;
    route.best = -1;
    if (route !== last) world.removeComponent(entity, 'navmeshRoute');
    world.addComponent(entity as Entity, 'navmeshRoute', route);
    this.planner.plan(entity as Walker);
    return route.move;
  }

  /** The way from one point to another. */
  findPath(from: Vector3Like, to: Vector3Like): NavmeshPath {
    const start = this.toLocal('findPath', 'The start of the path', from);
    const { points, partial } = this.finder.find(start, this.toLocal('findPath', 'The end of the path', to));
    return { points: points.map((point) => this.frame.toWorld(point)), partial };
  }

  /** The nearest point on the navmesh, or undefined if there is none within ten heights. */
  closestPoint(to: Vector3Like): Vector3 | undefined {
    const nearest = this.finder.nearest(this.toLocal('closestPoint', 'The point', to));
    return nearest && this.frame.toWorld(nearest.point);
  }

  /** Frees it. Those on their way keep to the paths that they have. It is safe to repeat, and `sim.dispose` does it too. */
  remove(): void {
    if (this.navigation.navmeshes.get(this.name) !== this) return;
    this.navigation.navmeshes.delete(this.name);
    this.traffic.dispose();
    this.finder.dispose();
    this.baked.destroy();
  }

  private toLocal(method: string, what: string, point: Vector3Like): Vector3 {
    if (this.navigation.navmeshes.get(this.name) !== this)
      throw new Error(`${method}() was called on a navmesh that was removed or replaced. Build a new one.`);
    this.frame.update();
    return this.frame.toLocal(new Vector3().copy(checkVector(what, point)));
  }
}
