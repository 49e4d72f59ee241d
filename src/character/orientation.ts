import { MathUtils, Quaternion, Vector3 } from 'three';
import type { Controller } from './controller.js';
import { closedShare, flatten } from './maths.js';

/** A change of up with a smaller cosine than this is a flip, and no longer the curve of a planet. */
const FLIP_COSINE = 0.9;

/** In m/s. A character with a `turnRadius` that stands still turns as if it went this fast. */
const PIVOT_SPEED = 1.5;

const ownUp = new Vector3();
const newUp = new Vector3();
const forward = new Vector3();
const wanted = new Vector3();
const turn = new Quaternion();

/** Tilts `rotation` by the least angle that takes its +Y to `up`. */
export function alignWithUp(rotation: Quaternion, up: Vector3): void {
  ownUp.set(0, 1, 0).applyQuaternion(rotation);
  if (ownUp.distanceToSquared(up) < 1e-20) return;
  rotation.premultiply(turn.setFromUnitVectors(ownUp, up)).normalize();
}

/** Stands the character against its gravity. */
export function followGravity(controller: Controller): void {
  const { state, up, velocity } = controller;
  state.gravityChanged = false;
  if (state.gravity.lengthSq() === 0) return;
  newUp.set(0, 0, 0).sub(state.gravity).normalize();
  if (newUp.distanceToSquared(up) < 1e-20) return;
  const flips = newUp.dot(up) < FLIP_COSINE;
  // Pivoting on the lower ball keeps the ground contact; on the centre, it keeps the head out of the floor.
  const pivot = flips ? state.height / 2 : state.radius;
  state.position.addScaledVector(up, pivot).addScaledVector(newUp, -pivot);
  if (flips) {
    controller.leaveGround();
    state.placed = true;
  } else if (state.grounded) {
    turn.setFromUnitVectors(up, newUp);
    velocity.applyQuaternion(turn);
    state.shove.applyQuaternion(turn);
  }
  alignWithUp(state.rotation, up.copy(newUp));
}

export function turnBy({ state, up }: Controller, angle: number): void {
  if (Math.abs(angle) > 1e-12) state.rotation.premultiply(turn.setFromAxisAngle(up, angle)).normalize();
}

function keepToArc(controller: Controller, angle: number, dt: number): number {
  const { turnRadius } = controller.tuning;
  if (turnRadius === 0) return angle;
  const speed = Math.max(
    flatten(forward.copy(controller.velocity), controller.up).length(),
    PIVOT_SPEED * controller.sizeFactor,
  );
  return MathUtils.clamp(angle, (-speed * dt) / turnRadius, (speed * dt) / turnRadius);
}

/** Turns by the root motion's yaw, and then toward `direction` as far as steering allows. */
export function steer(controller: Controller, direction: Vector3, dt: number): void {
  const { state, up, rootMotion, tuning, handling } = controller;
  turnBy(controller, rootMotion.yaw);
  if (flatten(wanted.copy(direction), up).lengthSq() < 1e-12) {
    if (handling) turnBy(controller, handling.turn(0, dt) * rootMotion.steering);
    return;
  }
  forward.set(0, 0, 1).applyQuaternion(state.rotation);
  const cosine = forward.dot(wanted);
  const angle = Math.atan2(forward.cross(wanted).dot(up), cosine);
  const step = handling
    ? handling.turn(angle, dt) * rootMotion.steering
    : angle * rootMotion.steering * closedShare(tuning.rotationSharpness, dt);
  turnBy(controller, keepToArc(controller, step, dt));
}
