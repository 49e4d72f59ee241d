import { Vector3 } from 'three';
import { TIMER_SLACK } from './controller-state.js';
import type { Controller } from './controller.js';
import { readRequest } from './control.js';
import { isUsable, reportFault, stopIfUnusable } from './input.js';
import { clip, closedShare, Easing, flatten, isZero } from './maths.js';
import { steer } from './orientation.js';
import type { Takeover } from './takeover.js';

/** An upward speed, in m/s, above which a grounded character is meant to leave the ground. */
const LIFT_OFF_SPEED = 1e-3;
/** Slower than this, in m/s, is standing. Without it, a stop would creep for ever. */
const REST_SPEED = 1e-5;

/** Level, with a length from 0 to 1. */
const move = new Vector3();
const facing = new Vector3();
const rootVelocity = new Vector3();
const target = new Vector3();
const acceleration = new Vector3();
const obstacle = new Vector3();
const grip = new Easing();

const isAtRest = ({ x, y, z }: Vector3): boolean => x * x + y * y + z * z < REST_SPEED * REST_SPEED;

function readControl(controller: Controller): void {
  const { intent: control, up } = controller;
  if (isUsable(control.move)) {
    const { x, y, z } = control.move;
    flatten(move.copy(control.move), up);
    const level = Math.sqrt(move.x * move.x + move.y * move.y + move.z * move.z);
    const scale = level > 1e-9 ? Math.min(Math.sqrt(x * x + y * y + z * z), 1) / level : 0;
    move.x *= scale;
    move.y *= scale;
    move.z *= scale;
  } else {
    reportFault(controller, 'control.move', control.move);
    move.set(0, 0, 0);
  }
  facing.copy(move);
  if (controller.tuning.turnRadius > 0 && !control.face)
    move.set(0, 0, facing.length()).applyQuaternion(controller.state.rotation);
  if (control.face && isUsable(control.face)) facing.copy(control.face);
  else if (control.face) reportFault(controller, 'control.face', control.face);
}

function readRootMotion(controller: Controller, dt: number): void {
  const { rootMotion: request, tuning, state } = controller;
  const sum = request.yaw + request.weight + request.heightWeight + request.steering;
  if (!tuning.rootMotion && !request.exact) request.reset();
  else if (!isUsable(request.translation) || !Number.isFinite(sum)) {
    reportFault(controller, 'rootMotion', Number.isFinite(sum) ? request.translation : sum);
    request.reset();
  }
  if (controller.isBlocked?.('turn')) request.steering = 0;
  request.weight = Math.min(Math.max(request.weight, 0), 1);
  request.heightWeight = Math.min(Math.max(request.heightWeight, 0), 1);
  const { x, z } = request.translation;
  rootVelocity.x = x / dt;
  rootVelocity.y = 0;
  rootVelocity.z = z / dt;
  rootVelocity.applyQuaternion(state.rotation);
}

/** Eases the velocity that input alone would give toward what `move` asks for. */
function followInput(controller: Controller, dt: number): void {
  const { inputVelocity: input } = controller.state;
  const length = Math.sqrt(move.x * move.x + move.y * move.y + move.z * move.z);
  const scale = readRequest(controller).speed / (length || 1);
  target.x = move.x * scale;
  target.y = move.y * scale;
  target.z = move.z * scale;
  flatten(input, controller.up);
  if (controller.handling) controller.handling.accelerate(input, target, dt);
  else {
    input.x += (target.x - input.x) * grip.share;
    input.y += (target.y - input.y) * grip.share;
    input.z += (target.z - input.z) * grip.share;
  }
  if (length === 0 && isAtRest(input)) input.set(0, 0, 0);
}

function moveOnGround(controller: Controller, dt: number): void {
  const { velocity, up, state, tuning } = controller;
  const { inputVelocity: input, shove } = state;
  const { weight, exact } = controller.rootMotion;
  grip.exponent = tuning.groundedMovementSharpness * dt;
  grip.update();
  flatten(velocity, up).sub(flatten(shove, up));

  // Input keeps a velocity of its own under root motion, or the character would coast past the end of a dash.
  if (!state.blendingInput || !(tuning.rootMotion || exact)) input.copy(velocity);
  state.blendingInput = weight > 0;
  followInput(controller, dt);

  if (weight > 0) {
    const share =
      exact || tuning.rootMotionSharpness === Infinity ? 1 : closedShare(tuning.rootMotionSharpness, dt);
    velocity.x += (rootVelocity.x - velocity.x) * share;
    velocity.y += (rootVelocity.y - velocity.y) * share;
    velocity.z += (rootVelocity.z - velocity.z) * share;
  }
  const kept = 1 - grip.share;
  velocity.x = velocity.x + (input.x - velocity.x) * (1 - weight) + (shove.x *= kept);
  velocity.y = velocity.y + (input.y - velocity.y) * (1 - weight) + (shove.y *= kept);
  velocity.z = velocity.z + (input.z - velocity.z) * (1 - weight) + (shove.z *= kept);
  if (isAtRest(velocity)) {
    velocity.set(0, 0, 0);
    shove.set(0, 0, 0);
  }
}

/** It works in the frame of the ground that was left, so that a jump on a moving deck is like any other. */
function steerInAir({ velocity, up, tuning, contacts, rootMotion, state }: Controller, dt: number): void {
  velocity.sub(state.baseVelocity);
  acceleration.copy(move).multiplyScalar(tuning.airAcceleration * dt);
  if (tuning.preventAirAccelerationAgainstUngroundedHits) {
    for (const { normal } of contacts) {
      if (normal.dot(up) > 1e-3) clip(acceleration, flatten(obstacle.copy(normal), up).normalize());
    }
  }
  const rise = velocity.dot(up);
  // The limit holds back input alone: momentum from a blast is kept.
  const limit = Math.max(tuning.airMaxSpeed * move.length(), flatten(velocity, up).length());
  velocity.add(acceleration).clampLength(0, limit);
  velocity.lerp(rootVelocity, Math.min(rootMotion.weight, rootMotion.heightWeight));
  velocity.addScaledVector(up, rise).multiplyScalar(Math.exp(-tuning.airDrag * dt));
  velocity.add(state.baseVelocity);
}

/** The upward speed, relative to the ground that it stands on or has left. */
export function riseOf({ velocity, state, up }: Controller): number {
  const base = state.baseVelocity;
  return (velocity.x - base.x) * up.x + (velocity.y - base.y) * up.y + (velocity.z - base.z) * up.z;
}

function jumpIfAsked(controller: Controller, mayJump: boolean, dt: number): void {
  const { intent: control, state, tuning, velocity, up } = controller;
  if (state.grounded) state.coyoteLeft = tuning.coyoteTime;
  const isPressed = control.jump && mayJump;
  const asked = isPressed || state.jumpBufferLeft > TIMER_SLACK;
  state.jumpBufferLeft = isPressed ? tuning.jumpBufferTime : Math.max(state.jumpBufferLeft - dt, 0);
  if (asked && controller.canJump) controller.jump();
  else if (!state.grounded) state.coyoteLeft -= dt;

  if (!state.jumping) return;
  const rise = riseOf(controller);
  if (rise <= 0) state.jumping = false;
  if (state.jumping && control.jumpHeld === false) {
    velocity.addScaledVector(up, rise * (tuning.jumpReleaseFactor - 1));
    state.jumping = false;
  }
}

/** Shares vertical speed between gravity and the root motion's height. */
function fall(controller: Controller, dt: number): void {
  const { state, velocity, up } = controller;
  const { heightWeight, translation } = controller.rootMotion;
  const before = state.heightWeight;
  state.heightWeight = heightWeight;
  const duration = (1 - heightWeight) * dt;
  state.gravityGain.x = state.gravity.x * duration;
  state.gravityGain.y = state.gravity.y * duration;
  state.gravityGain.z = state.gravity.z * duration;
  if (heightWeight === 0) {
    if (!state.grounded) velocity.add(state.gravityGain);
    return;
  }
  if (before === 0 || state.grounded) state.fallSpeed = riseOf(controller);
  // Momentum yields as gravity does, or a climb that began in mid-jump would overshoot.
  if (heightWeight > before) state.fallSpeed *= (1 - heightWeight) / (1 - before);
  state.fallSpeed += state.gravityGain.dot(up);
  const rise = state.fallSpeed + translation.y / dt;
  if (rise > LIFT_OFF_SPEED) controller.leaveGround();
  if (!state.grounded) flatten(velocity, up).addScaledVector(up, rise + state.baseVelocity.dot(up));
}

export function leaveGroundIfRising(controller: Controller): void {
  const { state, velocity, up } = controller;
  if (state.grounded && velocity.x * up.x + velocity.y * up.y + velocity.z * up.z > LIFT_OFF_SPEED)
    controller.leaveGround();
}

/** `mover` writes the velocity, or else the function in `controller.mode` does. */
function applyOwnRules(controller: Controller, mover: Takeover | undefined, dt: number): void {
  const { state } = controller;
  state.gravityGain.set(0, 0, 0);
  state.shove.set(0, 0, 0);
  state.heightWeight = state.coyoteLeft = state.jumpBufferLeft = 0;
  try {
    if (mover) mover.steer?.(dt);
    else controller.mode?.(controller, controller.control, dt);
  } catch (error) {
    controller.world.onError(error);
  }
  leaveGroundIfRising(controller);
}

function applyBuiltInRules(controller: Controller, holdsPath: boolean, dt: number): void {
  const { state } = controller;
  if (holdsPath) {
    state.shove.set(0, 0, 0);
    state.jumpBufferLeft = 0;
  }
  leaveGroundIfRising(controller);
  if (state.grounded) moveOnGround(controller, dt);
  else {
    state.shove.set(0, 0, 0);
    state.blendingInput = false;
    steerInAir(controller, dt);
  }
  jumpIfAsked(controller, !holdsPath, dt);
  fall(controller, dt);
}

/** Tells each takeover whether it has the character, and returns the one that has. One may end as it is told. */
function findMover(controller: Controller, dt: number): Takeover | undefined {
  for (const takeover of controller.takeovers) {
    try {
      if (takeover !== controller.takeovers[0] || !controller.state.enabled) takeover.onOutranked?.();
      else if (!takeover.writesVelocity) takeover.steer?.(dt);
    } catch (error) {
      controller.world.onError(error);
    }
  }
  return controller.takeovers[0];
}

/** Whether the rules would leave a character that is standing just as it is. */
function asksNothing({ intent: control, rootMotion, state, velocity }: Controller): boolean {
  return (
    !control.jump &&
    !control.face &&
    isUsable(control.move) &&
    isZero(control.move) &&
    isZero(rootMotion.translation) &&
    rootMotion.yaw === 0 &&
    rootMotion.heightWeight === 0 &&
    Number.isFinite(rootMotion.weight + rootMotion.steering) &&
    isZero(velocity) &&
    isZero(state.inputVelocity) &&
    isZero(state.shove) &&
    state.jumpBufferLeft === 0 &&
    state.heightWeight === 0
  );
}

/**
 * Decides this tick's velocity and turn. This is the one rule of who moves a character: the highest takeover, then
 * a function in `controller.mode`, then root motion as far as its weight goes, then input.
 */
export function applyMovement(controller: Controller, dt: number): void {
  const { state } = controller;
  if ((controller.intent.jump || state.jumpBufferLeft > 0) && controller.isBlocked?.('jump')) {
    controller.control.jump = false;
    if (controller.controlOverride) controller.controlOverride.jump = false;
    state.jumpBufferLeft = 0;
  }
  const mover = controller.takeovers.length > 0 ? findMover(controller, dt) : undefined;
  if (!state.enabled || state.removed) return;
  const hasOwnRules = mover ? !!mover.writesVelocity : !!controller.mode;
  if (state.sleeping && !hasOwnRules && asksNothing(controller)) {
    state.blendingInput = controller.tuning.rootMotion && controller.rootMotion.weight > 0;
    state.gravityGain.copy(state.gravity).multiplyScalar(dt);
    return;
  }
  readControl(controller);
  readRootMotion(controller, dt);
  if (hasOwnRules) applyOwnRules(controller, mover, dt);
  else applyBuiltInRules(controller, !!mover?.holdsPath, dt);
  stopIfUnusable(controller);
  steer(controller, facing, dt);
  state.sleeping &&= isZero(controller.velocity) && state.rotation.equals(state.previousRotation);
}
