// Avoidance looks only a step ahead, so it cannot get round a row of characters who stand still. This plans round them.
import { Line3, Vector3 } from 'three';
import type { PathFinder } from './path-finder.js';

/** A character who stands still. `clearance` is the two radii together, in metres. */
export interface Bystander {
  readonly position: Vector3;
  readonly clearance: number;
}

/** The corners of the polygon round each bystander, and how far out they are, in clearances. */
const [SIDES, CORNER_DISTANCE] = [8, 1.25];

const leg = /* @__PURE__ */ new Line3();
const point = /* @__PURE__ */ new Vector3();

/** Whether a straight walk meets nobody. One that starts or ends in touch with someone may come as near as that. */
function isClear(from: Vector3, to: Vector3, bystanders: readonly Bystander[]): boolean {
  leg.set(from, to);
  return bystanders.every(({ position, clearance }) => {
    const least = Math.min(
      1.05 * clearance,
      0.99 * from.distanceTo(position),
      0.99 * to.distanceTo(position),
    );
    return leg.closestPointToPoint(position, true, point).distanceTo(position) >= least;
  });
}

function staysOnMesh(from: Vector3, to: Vector3, finder: PathFinder): boolean {
  const samples = Math.ceil(from.distanceTo(to) / (2 * finder.radius));
  for (let sample = 1; sample < samples; sample++)
    if (!finder.isOnMesh(point.lerpVectors(from, to, sample / samples))) return false;
  return true;
}

function cornersRound(bystanders: readonly Bystander[], finder: PathFinder): Vector3[] {
  return bystanders
    .flatMap(({ position, clearance }) =>
      Array.from({ length: SIDES }, (_, side) =>
        new Vector3()
          .setFromCylindricalCoords(CORNER_DISTANCE * clearance, (2 * Math.PI * side) / SIDES, 0)
          .add(position),
      ),
    )
    .filter((corner) =>
      bystanders.every(({ position, clearance }) => corner.distanceTo(position) > 1.1 * clearance),
    )
    .filter((corner) => finder.isOnMesh(corner));
}

/** The corners to add between two points, by A*. There are none if the way is clear, or if there is no way. */
export function findDetour(
  from: Vector3,
  to: Vector3,
  bystanders: readonly Bystander[],
  finder: PathFinder,
): Vector3[] {
  if (isClear(from, to, bystanders)) return [];
  const open = [to, ...cornersRound(bystanders, finder)].map((place) => ({
    place,
    cost: Infinity,
    via: [] as Vector3[],
  }));
  let current = { place: from, cost: 0, via: [] as Vector3[] };
  while (current.place !== to) {
    const { place, cost, via } = current;
    for (const node of open) {
      const through = cost + place.distanceTo(node.place);
      if (
        through < node.cost &&
        isClear(place, node.place, bystanders) &&
        staysOnMesh(place, node.place, finder)
      )
        Object.assign(node, { cost: through, via: [...via, node.place] });
    }
    const estimates = open.map((node) => node.cost + node.place.distanceTo(to));
    const least = Math.min(...estimates);
    if (least === Infinity) return [];
    [current] = open.splice(estimates.indexOf(least), 1);
  }
  return current.via.slice(0, -1);
}
