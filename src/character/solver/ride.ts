import { Box3, Quaternion, Ray, Vector3 } from 'three';
import type { Controller } from '../controller.js';
import type { Surface } from '../geometry/surface.js';
import { flatten } from '../maths.js';
import { turnBy } from '../orientation.js';
import type { Hit } from './hit.js';
import type { Probe } from './probe.js';
import { slide } from './slide.js';

/** A body whose speed changes by more than this within a tick, in m/s, was sent elsewhere. It did not speed up. */
const LEAP_SPEED = 50;
/** Speeds within this many m/s of each other agree. */
const SPEED_SLACK = 1;
/** A slower turn than this, in rad/s, is rounding. */
const LEAST_SPIN = 1e-4;

const carry = new Vector3();
const pivot = new Vector3();
const bodyVelocity = new Vector3();
const arm = new Vector3();
const spin = new Quaternion();
const below = new Ray();
const bounds = new Box3();

function stepOnto(controller: Controller, { surface, point }: Hit): void {
  const { state, ground, baseVelocity } = controller;
  state.groundSpeed = surface.velocityAt(point, bodyVelocity).length();
  ground.velocity.copy(bodyVelocity.distanceTo(baseVelocity) > LEAP_SPEED ? baseVelocity : bodyVelocity);
  state.baseVelocity.set(0, 0, 0);
  state.baseSpin = 0;
  state.turningBase = null;
}

/** Remembers where the ground is, so that the next tick can tell how it moved. */
export function holdOn(controller: Controller, footing: Hit): void {
  const { state, ground } = controller;
  if (ground.collider !== footing.surface.collider) stepOnto(controller, footing);
  state.grounded = true;
  state.groundPosition.copy(footing.surface.position);
  state.groundRotation.copy(footing.surface.rotation);
  ground.collider = footing.surface.collider;
  state.contactNormal.copy(footing.normal);
  ground.point.copy(footing.point);
  ground.normal.copy(footing.tread);
}

/** Turns the character with the part of `spin` that is about its up, and returns the angle. */
function turnWithGround(controller: Controller): number {
  const { up, velocity, state } = controller;
  const angle = 2 * Math.atan((spin.x * up.x + spin.y * up.y + spin.z * up.z) / spin.w);
  turnBy(controller, angle);
  velocity.applyAxisAngle(up, angle);
  state.shove.applyAxisAngle(up, angle);
  return angle;
}

/**
 * Tells motion from a jump in position, given `carry`. Ground that is put a little further on each tick has no
 * velocity in Rapier, so it counts as moving once it has done so twice. Until then it only nudges its rider.
 */
function judgeMove({ state }: Controller, platform: Surface, dt: number): 'motion' | 'nudge' | 'leap' {
  const speed = carry.length() / dt;
  const gain = speed - state.groundSpeed;
  state.groundSpeed = speed;
  if (gain < SPEED_SLACK) return 'motion';
  if (speed < 1.5 * platform.velocityAt(pivot, bodyVelocity).length() + SPEED_SLACK)
    return gain < LEAP_SPEED ? 'motion' : 'leap';
  state.groundSpeed = Math.min(speed, LEAP_SPEED);
  return gain * dt < state.radius ? 'nudge' : 'leap';
}

/** Carries a grounded character as far as its ground has moved, unless something else is in the way. */
export function ride(probe: Probe, controller: Controller, platform: Surface, dt: number): void {
  const { state, ground, up } = controller;
  const isStill =
    platform.position.equals(state.groundPosition) && platform.rotation.equals(state.groundRotation);
  // A lift that is crushing its rider has risen past the feet, and would drag them down with it as it returns.
  if (isStill || state.crushed) {
    ground.velocity.set(0, 0, 0);
    state.groundSpeed = state.baseSpin = 0;
    return;
  }
  spin.copy(state.groundRotation).conjugate().premultiply(platform.rotation);
  // The lower ball's centre keeps its distance from ground that tilts, which the feet would not.
  pivot.copy(state.position).addScaledVector(up, state.radius);
  carry.subVectors(pivot, state.groundPosition).applyQuaternion(spin).add(platform.position).sub(pivot);
  const move = platform.sensor || !platform.enabled ? 'leap' : judgeMove(controller, platform, dt);
  if (move === 'leap') ground.point.add(carry.copy(ground.velocity).multiplyScalar(dt));
  else {
    ground.point.sub(state.groundPosition).applyQuaternion(spin).add(platform.position);
    ground.normal.applyQuaternion(spin);
    state.contactNormal.applyQuaternion(spin);
    const rate = turnWithGround(controller) / dt;
    if (move === 'motion') {
      ground.velocity.copy(carry).divideScalar(dt);
      state.baseSpin = Math.abs(rate) > LEAST_SPIN && !platform.dynamic ? rate : 0;
    }
  }
  state.sleeping = false;

  // Other characters are left out, since they are carried too.
  probe.begin(controller, true, platform);
  slide(probe, state.position, carry).project(ground.velocity);
  probe.surfaces.characters.update(controller);
}

function isOver({ state, up }: Controller, platform: Surface): boolean {
  platform.shape.bound(bounds);
  platform.toLocal(below.origin.copy(state.position).addScaledVector(up, state.height / 2));
  platform.turnToLocal(below.direction.copy(up).negate());
  return below.intersectsBox(bounds.expandByScalar(state.radius));
}

/** Keeps a jump in the frame of the turning deck that it left, for as long as it is over that. */
export function rideInAir(controller: Controller, platform: Surface | undefined, dt: number): void {
  const { state, velocity, up } = controller;
  const { baseVelocity } = state;
  const body = platform?.enabled && !platform.fixed && isOver(controller, platform) ? platform.body : null;
  if (body) {
    arm.copy(body.angvel(arm));
    state.baseSpin = arm.dot(up);
    bodyVelocity.copy(body.linvel(bodyVelocity));
    pivot.copy(body.worldCom(pivot));
    // Along the chord, as a rider goes. The tangent would spiral outward.
    arm.subVectors(state.position, pivot).addScaledVector(bodyVelocity, dt);
    carry
      .copy(arm)
      .applyAxisAngle(up, state.baseSpin * dt)
      .sub(arm)
      .divideScalar(dt)
      .add(bodyVelocity);
    flatten(carry, up).addScaledVector(up, baseVelocity.dot(up));
  }
  if (!body || carry.distanceTo(baseVelocity) > LEAP_SPEED) {
    state.turningBase = null;
    state.baseSpin = 0;
    return;
  }
  turnBy(controller, state.baseSpin * dt);
  velocity
    .sub(baseVelocity)
    .applyAxisAngle(up, state.baseSpin * dt)
    .add(baseVelocity.copy(carry));
}
