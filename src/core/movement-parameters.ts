import { Quaternion, Vector3 } from 'three';
import { BUILT_IN_SLOT } from '../animation/graph/parameters.js';
import type { Animator } from '../animation/playback/animator.js';
import { readRequest } from '../character/control.js';
import type { Controller } from '../character/index.js';
import { riseOf } from '../character/movement.js';

/** In m/s. Nearer than this, the smoothed speed has arrived: a stop is then a true stop. */
const ARRIVED = 1e-4;
/** A change of under this share of the speed is only the rounding of a turning `move`, not worth weighing a graph. */
const ROUNDING = 1e-12;

const toLocal = new Quaternion();
const asked = new Vector3();
const facing = new Vector3();

/**
 * Sets the built-in graph parameters from what a character wants and how it stands. A simulation does it on each
 * tick. Call it yourself, before `animator.advance`, to join an `Animator` to a `ControllerWorld`.
 */
export function setMovementParameters(animator: Animator, controller: Controller, dt: number): void {
  const { values } = animator.parameters;
  const { intent: control, transform, takeovers } = controller;
  const looksGrounded = takeovers.length > 0 && !!takeovers[0].looksGrounded;
  const grounded = controller.grounded || looksGrounded;
  const { speed } = readRequest(controller);
  // Unless it strafes, a character turns to where it is going, so its gait is a forward one.
  asked.x = 0;
  asked.z = speed;
  values[BUILT_IN_SLOT.turn] = 0;
  const holdsFacing = animator.blockerOf('turn');
  if (control.face || holdsFacing) {
    toLocal.copy(transform.rotation).invert();
    if (holdsFacing) facing.set(0, 0, 1);
    else facing.copy(control.face!).applyQuaternion(toLocal);
    // Bad input is the controller's to report. Here it only must not spread.
    values[BUILT_IN_SLOT.turn] = Math.atan2(facing.x, facing.z + 0) || 0;
    if (speed > 0) {
      const { x, z } = asked.copy(control.move).applyQuaternion(toLocal);
      const scale = speed / (Math.sqrt(x * x + z * z) || 1);
      asked.x *= scale;
      asked.z *= scale;
    }
    if (!Number.isFinite(asked.x + asked.z)) asked.set(0, 0, 0);
  }

  const lastX = values[BUILT_IN_SLOT.velocityX];
  const lastZ = values[BUILT_IN_SLOT.velocityZ];
  if (Math.abs(asked.x - lastX) + Math.abs(asked.z - lastZ) < ROUNDING * speed) {
    asked.x = lastX;
    asked.z = lastZ;
  }
  const isSteady = lastX === asked.x && lastZ === asked.z;
  const left =
    isSteady || controller.ignoresControl ? 0 : Math.exp(-controller.tuning.groundedMovementSharpness * dt);
  const gapX = (lastX - asked.x) * left;
  const gapZ = (lastZ - asked.z) * left;
  const hasArrived = Math.abs(gapX) + Math.abs(gapZ) < ARRIVED;
  const x = hasArrived ? asked.x : asked.x + gapX;
  const z = hasArrived ? asked.z : asked.z + gapZ;
  values[BUILT_IN_SLOT.velocityX] = x;
  values[BUILT_IN_SLOT.velocityZ] = z;
  values[BUILT_IN_SLOT.speed] = Math.sqrt(x * x + z * z);
  if (x !== 0 || z !== 0) values[BUILT_IN_SLOT.direction] = x === 0 && z > 0 ? 0 : Math.atan2(x, z);

  if (!grounded) values[BUILT_IN_SLOT.impact] = 0;
  else if (values[BUILT_IN_SLOT.grounded] === 0 && !looksGrounded) {
    // It fell for half of its last tick in the air, on average, after its speed was last read.
    const gained = (controller.gravity.length() * dt) / 2;
    values[BUILT_IN_SLOT.impact] = Math.max(gained - values[BUILT_IN_SLOT.verticalSpeed], 0);
  }
  values[BUILT_IN_SLOT.verticalSpeed] = looksGrounded ? 0 : riseOf(controller) || 0;
  values[BUILT_IN_SLOT.airTime] = grounded ? 0 : values[BUILT_IN_SLOT.airTime] + dt;
  values[BUILT_IN_SLOT.grounded] = Number(grounded);
  values[BUILT_IN_SLOT.jumped] = Number(controller.jumped);
  values[BUILT_IN_SLOT.crouching] = Number(controller.crouching);
}
