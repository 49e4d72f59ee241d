import { Vector3 } from 'three';
import { Spot } from '../../ik/index.js';
import type { Traverser } from '../traverser.js';

/** A point of an edge, and the level normal of the wall under it. */
export interface EdgePoint {
  point: Vector3;
  normal: Vector3;
}

// In metres, for a body of 1.8 m.
/** From one point of an edge to the next. */
export const EDGE_STEP = 0.04;
/** How far outside the edge and under it the rays pass. A thinner shelf cannot be followed. */
const [OUTSIDE, UNDER] = [0.06, 0.035];
/** How far behind the edge its top is looked for, and how much room the fingers need above that. */
const [INSET, FINGER_ROOM] = [0.025, 0.05];

const wall = /* @__PURE__ */ new Spot();
const top = /* @__PURE__ */ new Spot();
const origin = /* @__PURE__ */ new Vector3();
const tangent = /* @__PURE__ */ new Vector3();
const way = /* @__PURE__ */ new Vector3();

/** The edge above `wall`, if there is one that fingers can hold. */
function edgeAboveWall({ terrain, controller: { up }, scale }: Traverser): EdgePoint | undefined {
  if (Math.abs(wall.normal.dot(up)) > 0.7) return undefined;
  const normal = wall.normal.clone().projectOnPlane(up).normalize();
  const inside = wall.point.clone().addScaledVector(normal, -INSET * scale);
  if (!terrain.ground(inside, 3 * UNDER * scale, 0, top)) return undefined;
  const point = wall.point.clone().addScaledVector(up, -top.heightOf(wall.point, up));
  inside
    .copy(point)
    .addScaledVector(up, FINGER_ROOM * scale)
    .addScaledVector(normal, OUTSIDE * scale);
  return terrain.cast(inside, normal.clone().negate(), (OUTSIDE + INSET) * scale, top)
    ? undefined
    : { point, normal };
}

/** Casts at the wall from just outside and under a point of its edge. The result says what it belongs to. */
export function touchEdge(
  { terrain, controller, scale }: Traverser,
  { point, normal }: EdgePoint,
): Spot | undefined {
  origin
    .copy(point)
    .addScaledVector(normal, OUTSIDE * scale)
    .addScaledVector(controller.up, -UNDER * scale);
  return terrain.cast(origin, way.copy(normal).negate(), 3 * OUTSIDE * scale, wall) ? wall : undefined;
}

function nextPoint(traverser: Traverser, { point, normal }: EdgePoint, side: number): EdgePoint | undefined {
  const { terrain, controller, scale } = traverser;
  const [step, outside] = [EDGE_STEP * scale, OUTSIDE * scale];
  tangent.crossVectors(normal, controller.up).multiplyScalar(side);
  origin
    .copy(point)
    .addScaledVector(normal, outside)
    .addScaledVector(controller.up, -UNDER * scale);
  // A wall across the way is an inside corner, or the end.
  if (terrain.cast(origin, tangent, 1.5 * step, wall)) return edgeAboveWall(traverser);
  origin.addScaledVector(tangent, step);
  const ahead =
    terrain.cast(origin, way.copy(normal).negate(), 2.5 * outside, wall) && edgeAboveWall(traverser);
  if (ahead) return ahead;
  // The wall has ended, so it looks back from beyond an outside corner.
  origin.addScaledVector(normal, -outside - step).addScaledVector(tangent, step / 2);
  return terrain.cast(origin, way.copy(tangent).negate(), 3 * step, wall)
    ? edgeAboveWall(traverser)
    : undefined;
}

/** Up to `count` points of the edge beyond `from`, round curves and corners. `side` is 1 for the left of one who hangs. */
export function walkEdge(traverser: Traverser, from: EdgePoint, side: number, count: number): EdgePoint[] {
  const points: EdgePoint[] = [];
  for (let at: EdgePoint | undefined = from; points.length < count; points.push(at)) {
    at = nextPoint(traverser, at, side);
    if (!at) break;
  }
  return points;
}
