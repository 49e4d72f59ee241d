import type { Quaternion, Vector3 } from 'three';
import type { ControllerState } from './controller-state.js';

// The hull of a long body is a second capsule, which lies along it and has the upright one's radius.

/** The height of its axis, as a share of the character's. */
const AXIS_HEIGHT = 0.6;

type Size = Pick<ControllerState, 'radius' | 'height' | 'front' | 'back'>;

export const isLong = ({ front, back }: Pick<Size, 'front' | 'back'>): boolean => front + back > 0;

/** Writes the ends of the hull's axis, from the feet and in the character's frame. */
export function findHull({ radius, height, front, back }: Size, nose: Vector3, tail: Vector3): void {
  const y = Math.min(Math.max(AXIS_HEIGHT * height, radius), height - radius);
  nose.set(0, y, Math.max(front - radius, 0));
  tail.set(0, y, -Math.max(back - radius, 0));
}

/** The same in world space, for a character that is placed so. */
export function placeHull(
  size: Size,
  feet: Vector3,
  rotation: Quaternion,
  nose: Vector3,
  tail: Vector3,
): void {
  findHull(size, nose, tail);
  nose.applyQuaternion(rotation).add(feet);
  tail.applyQuaternion(rotation).add(feet);
}
