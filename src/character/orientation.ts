import { MathUtils, Quaternion, Vector3 } from 'three';
import type { Controller } from './controller.js';
import { Easing, flatten } from './maths.js';

/** A change of up with a smaller cosine than this is a flip, and no longer the curve of a planet. */
const FLIP_COSINE = 0.9;

/** In m/s. A character with a `turnRadius` that stands still turns as if it went this fast. */
const PIVOT_SPEED = 1.5;

const ownUp = new Vector3();
const newUp = new Vector3();
const forward = new Vector3();
const wanted = new Vector3();
const turn = new Quaternion();
const easing = new Easing();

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
  controller.clearedAt = 0;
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

/** The angle of the next `applyTurn`. It is no argument, because engines allocate to pass a fraction. */
const next = { angle: 0.5 };

function applyTurn({ state: { rotation }, up }: Controller): void {
  if (!(Math.abs(next.angle) > 1e-12)) return;
  const sin = Math.sin(next.angle / 2);
  const cos = Math.cos(next.angle / 2);
  const { x, y, z, w } = rotation;
  const turnedX = cos * x + sin * (up.x * w + up.y * z - up.z * y);
  const turnedY = cos * y + sin * (up.y * w + up.z * x - up.x * z);
  const turnedZ = cos * z + sin * (up.z * w + up.x * y - up.y * x);
  const turnedW = cos * w - sin * (up.x * x + up.y * y + up.z * z);
  const scale = 1 / Math.sqrt(turnedX * turnedX + turnedY * turnedY + turnedZ * turnedZ + turnedW * turnedW);
  rotation.x = turnedX * scale;
  rotation.y = turnedY * scale;
  rotation.z = turnedZ * scale;
  rotation.w = turnedW * scale;
}

export function turnBy(controller: Controller, angle: number): void {
  next.angle = angle;
  applyTurn(controller);
}

function keepToArc(controller: Controller, angle: number, dt: number): number {
  const { turnRadius } = controller.tuning;
  const speed = Math.max(
    flatten(forward.copy(controller.velocity), controller.up).length(),
    PIVOT_SPEED * controller.sizeFactor,
  );
  return MathUtils.clamp(angle, (-speed * dt) / turnRadius, (speed * dt) / turnRadius);
}

/** Turns by the root motion's yaw, and then toward `direction` as far as steering allows. */
export function steer(controller: Controller, direction: Vector3, dt: number): void {
  const { state, up, rootMotion, tuning, handling } = controller;
  if (rootMotion.yaw !== 0) turnBy(controller, rootMotion.yaw);
  const { x, y, z } = flatten(wanted.copy(direction), up);
  if (x * x + y * y + z * z < 1e-12) {
    if (handling) turnBy(controller, handling.turn(0, dt) * rootMotion.steering);
    return;
  }
  const ahead = forward.set(0, 0, 1).applyQuaternion(state.rotation);
  const sine =
    (ahead.y * z - ahead.z * y) * up.x +
    (ahead.z * x - ahead.x * z) * up.y +
    (ahead.x * y - ahead.y * x) * up.z;
  const angle = Math.atan2(sine, ahead.x * x + ahead.y * y + ahead.z * z);
  if (handling) next.angle = handling.turn(angle, dt) * rootMotion.steering;
  else {
    easing.exponent = tuning.rotationSharpness * dt;
    easing.update();
    next.angle = angle * rootMotion.steering * easing.share;
  }
  if (tuning.turnRadius !== 0) next.angle = keepToArc(controller, next.angle, dt);
  applyTurn(controller);
}
