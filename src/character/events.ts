import type { Collider } from '@dimforge/rapier3d-compat';
import type { Vector3 } from 'three';

/** What each of a controller's events carries. The vectors are the receiver's to keep. */
export interface ControllerEvents {
  /** It came down on ground, at `speed` m/s along its up, relative to that ground. */
  landed: { speed: number; collider: Collider };
  /** It stopped being grounded, by a jump or otherwise. */
  leftGround: object;
  /** It took off at `speed` m/s. */
  jumped: { speed: number };
  /** It ran into a wall, a ceiling, a body or a character at `speed` m/s. Raised once as the touch begins. */
  hit: { collider: Collider; point: Vector3; normal: Vector3; speed: number };
  /** `collider` began to press it into something else, with no room to get out. */
  crushed: { collider: Collider; depth: number };
  /** It began to overlap a sensor. */
  sensorEnter: { collider: Collider };
  /** It stopped overlapping a sensor. If the sensor was removed, `collider.isValid()` is false. */
  sensorExit: { collider: Collider };
}

export const CONTROLLER_EVENT_TYPES: readonly (keyof ControllerEvents)[] = [
  'landed',
  'leftGround',
  'jumped',
  'hit',
  'crushed',
  'sensorEnter',
  'sensorExit',
];
