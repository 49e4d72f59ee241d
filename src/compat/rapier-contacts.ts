import {
  Ray,
  ShapeType,
  type Capsule,
  type Collider,
  type ShapeContact,
  type World,
} from '@dimforge/rapier3d-compat';
import { Line3, Vector3, type Quaternion } from 'three';
import { isRapier19 } from './rapier-copy.js';

/** In metres: how far apart the points are from which a capsule's axis is measured. */
const SPACING = 0.05;
const MOST_POINTS = 40;

/** As `collider.contactShape`. On a mesh, Rapier 0.19 measures from the inverse of the capsule's place. */
export function contactCapsule(
  physics: World,
  collider: Collider,
  capsule: Capsule,
  centre: Vector3,
  rotation: Quaternion,
  prediction: number,
): ShapeContact | null {
  const { type } = collider.shape;
  const isMesh = type === ShapeType.TriMesh || type === ShapeType.HeightField;
  if (!isMesh || !isRapier19(physics)) return collider.contactShape(capsule, centre, rotation, prediction);
  const half = new Vector3(0, capsule.halfHeight, 0).applyQuaternion(rotation);
  const axis = new Line3(centre.clone().sub(half), centre.clone().add(half));
  const { point, normal, gap } = findCrossing(collider, axis) ?? findNearest(collider, axis);
  const distance = gap - capsule.radius;
  if (distance > prediction) return null;
  const point2 = point.clone().addScaledVector(normal, distance);
  return { distance, point1: point, point2, normal1: normal, normal2: normal.clone().negate() };
}

interface Nearest {
  point: Vector3;
  /** From the collider toward the axis. */
  normal: Vector3;
  gap: number;
}

function findCrossing(collider: Collider, axis: Line3): Nearest | undefined {
  if (axis.distanceSq() === 0) return undefined;
  const hit = collider.castRayAndGetNormal(new Ray(axis.start, axis.delta(new Vector3())), 1, false);
  if (!hit) return undefined;
  return { point: axis.at(hit.timeOfImpact, new Vector3()), normal: new Vector3().copy(hit.normal), gap: 0 };
}

function findNearest(collider: Collider, axis: Line3): Nearest {
  const nearest = { point: new Vector3(), normal: new Vector3(), gap: Infinity };
  const steps = Math.min(Math.ceil(axis.distance() / SPACING), MOST_POINTS);
  const [point, onAxis] = [new Vector3(), new Vector3()];
  for (let step = 0; step <= steps; step++) {
    const found = collider.projectPoint(axis.at(step && step / steps, onAxis), false);
    if (!found) continue;
    point.copy(found.point);
    if (steps > 0) axis.closestPointToPoint(point, true, onAxis);
    const gap = onAxis.distanceTo(point);
    if (gap >= nearest.gap) continue;
    nearest.gap = gap;
    nearest.point.copy(point);
    nearest.normal.subVectors(onAxis, point).normalize();
  }
  return nearest;
}
