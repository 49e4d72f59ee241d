import type { Vector3 } from 'three';
import type { Controller } from '../../core/index.js';

/** Moves a point as the character's ground will in `dt` seconds. Returns the point. */
export function carryPoint(
  point: Vector3,
  { position, up, baseVelocity, baseSpin }: Controller,
  dt: number,
): Vector3 {
  if (baseSpin !== 0)
    point
      .sub(position)
      .applyAxisAngle(up, baseSpin * dt)
      .add(position);
  return point.addScaledVector(baseVelocity, dt);
}

/** Undoes `carryPoint`. */
export function carryPointBack(
  point: Vector3,
  { position, up, baseVelocity, baseSpin }: Controller,
  dt: number,
): Vector3 {
  point.addScaledVector(baseVelocity, -dt);
  return baseSpin === 0
    ? point
    : point
        .sub(position)
        .applyAxisAngle(up, -baseSpin * dt)
        .add(position);
}
