import { NavMeshQuery, Raw, type NavMesh } from 'recast-navigation';
import { Vector3, type Vector3Like } from 'three';

/** Detour's limits: on the polygons that one search looks at, on those of a path, and on its corners. */
const [MOST_NODES, MOST_POLYGONS, MOST_CORNERS] = [16_384, 2048, 512];
/** In radii. The navmesh ends a radius from each wall, and this near it, a goal is walked to in a straight line. */
const FRINGE = 1.75;
/** In heights: how far it looks for the navmesh from a point that is well off it. */
const FARTHEST = 10;

/** A way over the navmesh, in its own space. */
export interface Way {
  /** The corners after the start. There is at least one. */
  points: Vector3[];
  polygons: number[];
  partial: boolean;
}

/** Detour's queries, in the navmesh's own space. */
export class PathFinder {
  private readonly query: NavMeshQuery;
  private readonly searches: { halfExtents: Vector3Like }[];

  constructor(
    navMesh: NavMesh,
    readonly radius: number,
    private readonly height: number,
  ) {
    this.query = new NavMeshQuery(navMesh, { maxNodes: MOST_NODES });
    // Near first, or a point by a wall could be put on another floor.
    this.searches = [
      new Vector3(3 * radius, height / 2, 3 * radius),
      new Vector3().setScalar(FARTHEST * height),
    ].map((halfExtents) => ({ halfExtents }));
  }

  nearest(to: Vector3Like): { polygon: number; point: Vector3 } | undefined {
    for (const search of this.searches) {
      const { nearestRef, nearestPoint } = this.query.findNearestPoly(to, search);
      if (nearestRef !== 0) return { polygon: nearestRef, point: new Vector3().copy(nearestPoint) };
    }
    return undefined;
  }

  isOnMesh(point: Vector3): boolean {
    return this.query.findNearestPoly(point, this.searches[0]).isOverPoly;
  }

  /** To the goal, or as near it as can be reached. */
  find(from: Vector3, goal: Vector3): Way {
    const [start, end] = [this.nearest(from), this.nearest(goal)];
    if (!start || !end) return { points: [from.clone()], polygons: [], partial: true };
    const { polys } = this.query.findPath(start.polygon, end.polygon, start.point, end.point, {
      maxPathPolys: MOST_POLYGONS,
    });
    const polygons = Array.from(polys.getHeapView());
    polys.destroy();
    if (polygons.length === 0) polygons.push(start.polygon);
    const last = polygons[polygons.length - 1];
    if (last !== end.polygon) end.point.copy(this.query.closestPointOnPoly(last, goal).closestPoint);

    const points = this.cornersOf(start.point, end.point, polygons).slice(1);
    const reached = points.pop() ?? end.point;
    const gap = Math.hypot(goal.x - reached.x, goal.z - reached.z);
    const partial = gap > FRINGE * this.radius || Math.abs(goal.y - reached.y) > this.height / 2;
    const isPastEdge = Math.hypot(goal.x - from.x, goal.z - from.z) < gap + this.radius;
    if (partial || (gap > this.radius / 2 && !isPastEdge)) points.push(reached);
    if (!partial) points.push(goal.clone());
    return { points, polygons, partial };
  }

  dispose(): void {
    Raw.destroy(this.query.defaultFilter.raw);
    this.query.destroy();
  }

  private cornersOf(start: Vector3, end: Vector3, polygons: number[]): Vector3[] {
    const found = this.query.findStraightPath(start, end, polygons, { maxStraightPathPoints: MOST_CORNERS });
    const values = found.straightPath.getHeapView();
    const corners = Array.from({ length: found.straightPathCount }, (_, index) =>
      new Vector3().fromArray(values, 3 * index),
    );
    for (const array of [found.straightPath, found.straightPathFlags, found.straightPathRefs])
      array.destroy();
    return corners;
  }
}
