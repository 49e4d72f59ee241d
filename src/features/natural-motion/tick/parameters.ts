import { Quaternion, Vector3 } from 'three';
import type { Character } from '../../../core/index.js';
import type { MotionState } from '../state.js';

/** A character that is setting off tells its graph at least this speed, in m/s, so that a landing or a turn lets it go. */
const SETTING_OFF = 0.2;
/** Slower than this, in m/s, has no direction. */
const NO_SPEED = 1e-4;

const local = /* @__PURE__ */ new Vector3();
const toLocal = /* @__PURE__ */ new Quaternion();

/** Tells the graph the velocity that the character has, in place of the one that it asks for. */
export function feedVelocity({ animator, controller }: Character, { velocity, goal }: MotionState): void {
  const least = Math.min(goal.length(), SETTING_OFF);
  if (velocity.length() >= least) local.copy(velocity);
  else local.copy(goal).setLength(least);
  const speed = local.length() > NO_SPEED ? local.length() : 0;
  local.applyQuaternion(toLocal.copy(controller.rotation).invert());
  animator.setBuiltIn('speed', speed);
  animator.setBuiltIn('velocityX', speed > 0 ? local.x : 0);
  animator.setBuiltIn('velocityZ', speed > 0 ? local.z : 0);
  if (speed > 0) animator.setBuiltIn('direction', Math.atan2(local.x, local.z));
}
