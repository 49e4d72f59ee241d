import { Vector3 } from 'three';
import type { Action, Character } from '../../../core/index.js';
import type { MotionState } from '../state.js';

/** An action that goes this many of the character's heights, as a roll or a vault does, can be run out of. */
const LEAST_TRAVEL = 0.75;
/** It is run out of when, this far through, it has slowed to this share of its fastest or of the run. */
const [EARLIEST, SLOWED] = [0.6, 0.75];
/** The cosine of the most that the stick may be off the action's way. */
const SAME_WAY = 0.5;
/** Seconds in which the action gives way. It keeps a trace of weight, so that it still raises its events and finishes. */
const [FADE, TRACE] = [0.16, 1e-4];

const way = /* @__PURE__ */ new Vector3();

/**
 * Lets a run go on through an action that travels, where the clip would come to a stand. Returns the most speed that
 * input may keep meanwhile, in m/s.
 */
export function runOut(
  { animator, controller }: Character,
  action: Action | undefined,
  state: MotionState,
  dt: number,
): number {
  if (!action?.rootMotion || action.outcome === 'interrupted' || action.weight <= TRACE) {
    state.actionPeak = 0;
    return Infinity;
  }
  const { motion, duration, rig, loops } = action.clip;
  const speed = animator.rootMotion.translation.length() / dt;
  way.copy(motion.total.translation).setY(0);
  if (loops && action.left === Infinity) return Infinity;
  // Otherwise the stick would wind up a run during a punch, and the character would shoot off after it.
  if (way.length() < LEAST_TRAVEL * rig.height)
    return action.rootShare > 0.5 && action.left > action.fade ? controller.velocity.length() : Infinity;

  if (action.rootShare > 0.99 && state.actionPeak >= 0) state.actionPeak = Math.max(state.actionPeak, speed);
  const asked = state.goal.length();
  const goesOn = way.applyQuaternion(controller.rotation).normalize().dot(state.goal) > SAME_WAY * asked;
  const hasSlowed = speed < SLOWED * Math.min(state.actionPeak, asked);
  const isFree = controller.mover === 'default' && controller.grounded;
  const isDue = isFree && goesOn && hasSlowed && action.time > EARLIEST * duration;
  // A negative peak marks an action that has begun to give way.
  if (isDue || state.actionPeak < 0) {
    state.actionPeak = -1;
    action.weight = Math.max(action.weight - dt / FADE, TRACE);
  }
  return Infinity;
}
