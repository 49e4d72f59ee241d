import type { RigidBody, SdpMatrix3 } from '@dimforge/rapier3d-compat';
import { Vector3 } from 'three';

const arm = new Vector3();
const inverseMass = new Vector3();
let inverseInertia: SdpMatrix3 | undefined;

/** How much a point of a body speeds up along a unit direction, for each N·s given to it there. */
export function mobility(body: RigidBody, point: Vector3, direction: Vector3): number {
  arm.copy(body.worldCom(arm));
  inverseMass.copy(body.effectiveInvMass(inverseMass));
  const { x, y, z } = arm.subVectors(point, arm).cross(direction);
  const { m11, m12, m13, m22, m23, m33 } = (inverseInertia = body.effectiveWorldInvInertia(inverseInertia));
  const turning = m11 * x * x + m22 * y * y + m33 * z * z + 2 * (m12 * x * y + m13 * x * z + m23 * y * z);
  return inverseMass.multiply(direction).dot(direction) + turning;
}
