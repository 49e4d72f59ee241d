import { Vector3 } from 'three';
import { sweepCapsule } from '../../../core/index.js';
import { findLedge } from '../../warping/index.js';
import type { Hold } from '../hold.js';
import type { Traverser } from '../traverser.js';
import { EDGE_STEP, walkEdge, type EdgePoint } from './walk-edge.js';

// In metres, for a body of 1.8 m.
/** What the capsule keeps from the edge: usually, and where the wall stands out under it. */
export const GAPS = [0.02, 0.08, 0.14];
/** How far from the capsule an edge can be caught. */
const REACH = 0.45;
/** In points of the edge: the least that a hand is from the middle. */
const NARROWEST = 2;
/** The share of their length to which the arms are stretched. */
const STRETCH = 0.84;

const edgePoint = (): EdgePoint => ({ point: new Vector3(), normal: new Vector3() });

/** One place on a ledge: where the capsule hangs, and where the hands hold. */
export class Grasp {
  /** The capsule's feet, and the way from the wall to it. */
  readonly body = edgePoint();
  /** The edge between the hands. */
  readonly middle = edgePoint();
  /** Left, then right. */
  readonly hands = [edgePoint(), edgePoint()];

  private get parts(): EdgePoint[] {
    return [this.body, this.middle, ...this.hands];
  }

  copy(other: Grasp): this {
    return this.fromArray(other.toArray());
  }

  /** From world space to the frame of a hold. */
  toLocal(hold: Hold): this {
    for (const { point, normal } of this.parts) {
      hold.toLocal(point);
      hold.turnToLocal(normal);
    }
    return this;
  }

  toArray(): number[] {
    return this.parts.flatMap(({ point, normal }) => [...point, ...normal]);
  }

  fromArray(values: readonly number[]): this {
    this.parts.forEach(({ point, normal }, part) => {
      point.fromArray(values, 6 * part);
      normal.fromArray(values, 6 * part + 3);
    });
    return this;
  }
}

/** How far above its feet the edge that a character hangs from is. */
export function hangHeight({ build }: Traverser): number {
  return build.shoulders + STRETCH * build.arm + build.hand;
}

/** In points of the edge: how far each hand is from the middle, and how far the capsule reaches. */
const spreadOf = ({ build, scale }: Traverser): number =>
  Math.max(Math.round((1.1 * build.halfWidth) / (EDGE_STEP * scale)), NARROWEST);
const marginOf = (traverser: Traverser): number =>
  Math.max(spreadOf(traverser), Math.ceil(traverser.controller.radius / (EDGE_STEP * traverser.scale)) + 1);

/** Moves the capsule's feet, level, until they are `distance` from every point of the edge. */
function keepClear(feet: Vector3, edge: EdgePoint[], distance: number, up: Vector3): Vector3 {
  const away = new Vector3();
  for (let pass = 0; pass < 3; pass++)
    for (const { point } of edge) {
      const short = distance - away.subVectors(feet, point).projectOnPlane(up).length();
      if (short > 1e-6) feet.addScaledVector(away.normalize(), short);
    }
  return feet;
}

/** A grasp and the way to it: `bulge` is how far the middle of that way is off the straight line. */
export interface Reach {
  grasp: Grasp;
  bulge: Vector3;
}

/** `edge` runs from right to left. The body faces square to the line between the hands, which takes it round corners. */
function reachTo(traverser: Traverser, edge: EdgePoint[], at: number): Reach | undefined {
  const { controller, scale } = traverser;
  const { up, position, radius } = controller;
  const spread = Math.min(spreadOf(traverser), at, edge.length - 1 - at);
  if (spread < NARROWEST) return undefined;
  const grasp = new Grasp();
  Object.assign(grasp.middle, edge[at]);
  grasp.hands.forEach((hand, side) => Object.assign(hand, edge[at + (side === 0 ? spread : -spread)]));
  const { point, normal } = grasp.body;
  normal.subVectors(grasp.hands[1].point, grasp.hands[0].point).cross(up).normalize();
  for (const gap of GAPS) {
    const distance = radius + gap * scale;
    point.copy(edge[at].point).addScaledVector(normal, distance).addScaledVector(up, -hangHeight(traverser));
    keepClear(point, edge, distance, up);
    const straight = position.clone().lerp(point, 0.5);
    const halfway = keepClear(straight.clone(), edge, distance, up);
    const bulge = halfway.clone().sub(straight);
    if (!sweepCapsule(controller, position, halfway) && !sweepCapsule(controller, halfway, point))
      return { grasp, bulge };
  }
  return undefined;
}

/** The farthest grasp that the capsule can get to, up to `steps` points along the edge. `side` is 1 for its left. */
export function reachAlong(
  traverser: Traverser,
  from: EdgePoint,
  side: number,
  steps: number,
): Reach | undefined {
  const margin = marginOf(traverser);
  const right = walkEdge(traverser, from, -1, margin + (side < 0 ? steps : 0)).reverse();
  const edge = [...right, from, ...walkEdge(traverser, from, 1, margin + (side > 0 ? steps : 0))];
  for (let step = steps; step >= NARROWEST; step -= 2) {
    const reach = reachTo(traverser, edge, right.length + side * step);
    if (reach) return reach;
  }
  return undefined;
}

/** Where the character could hang from an edge ahead that is between these heights above its feet. */
export function findGrasp(traverser: Traverser, minHeight: number, maxHeight: number): Grasp | undefined {
  const { course, entity, heading, scale } = traverser;
  const ledge = findLedge(course.app.sim, entity, {
    direction: heading,
    minHeight,
    maxHeight,
    reach: REACH * scale,
  });
  if (!ledge) return undefined;
  const from = { point: ledge.point, normal: ledge.normal };
  const margin = marginOf(traverser) + NARROWEST;
  const right = walkEdge(traverser, from, -1, margin).reverse();
  const edge = [...right, from, ...walkEdge(traverser, from, 1, margin)];
  // Near its end, the hands take the ledge a little farther in.
  const at = Math.min(Math.max(right.length, NARROWEST), edge.length - 1 - NARROWEST);
  return reachTo(traverser, edge, at)?.grasp;
}
