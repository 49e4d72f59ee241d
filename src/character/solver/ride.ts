import { Quaternion, Vector3 } from 'three';
import type { Controller } from '../controller.js';
import type { Surface } from '../geometry/surface.js';
import { turnBy } from '../orientation.js';
import type { Hit } from './hit.js';
import type { Probe } from './probe.js';
import { slide } from './slide.js';

const carry = new Vector3();
const pivot = new Vector3();
const spin = new Quaternion();

/** Remembers where the ground is, so that the next tick can tell how it moved. */
export function holdOn({ state, ground }: Controller, footing: Hit): void {
  if (ground.collider !== footing.surface.collider)
    footing.surface.velocityAt(footing.point, ground.velocity);
  state.grounded = true;
  state.groundPosition.copy(footing.surface.position);
  state.groundRotation.copy(footing.surface.rotation);
  ground.collider = footing.surface.collider;
  state.contactNormal.copy(footing.normal);
  ground.point.copy(footing.point);
  ground.normal.copy(footing.tread);
}

/** Turns the character with the part of `spin` that is about its up. */
function turnWithGround(controller: Controller): void {
  const { up, velocity, state } = controller;
  const angle = 2 * Math.atan((spin.x * up.x + spin.y * up.y + spin.z * up.z) / spin.w);
  turnBy(controller, angle);
  velocity.applyAxisAngle(up, angle);
  state.shove.applyAxisAngle(up, angle);
}

/** Carries a grounded character as far as its ground has moved, unless something else is in the way. */
export function ride(probe: Probe, controller: Controller, platform: Surface, dt: number): void {
  const { state, ground, up } = controller;
  const isStill =
    platform.position.equals(state.groundPosition) && platform.rotation.equals(state.groundRotation);
  // A lift that is crushing its rider has risen past the feet, and would drag them down with it as it returns.
  if (isStill || state.crushed) {
    ground.velocity.set(0, 0, 0);
    return;
  }
  spin.copy(state.groundRotation).conjugate().premultiply(platform.rotation);
  // The lower ball's centre keeps its distance from ground that tilts, which the feet would not.
  pivot.copy(state.position).addScaledVector(up, state.radius);
  carry.subVectors(pivot, state.groundPosition).applyQuaternion(spin).add(platform.position).sub(pivot);
  ground.point.sub(state.groundPosition).applyQuaternion(spin).add(platform.position);
  ground.normal.applyQuaternion(spin);
  state.contactNormal.applyQuaternion(spin);
  ground.velocity.copy(carry).divideScalar(dt);
  turnWithGround(controller);
  state.sleeping = false;

  // Other characters are left out, since they are carried too.
  probe.begin(controller, true, platform);
  slide(probe, state.position, carry).project(ground.velocity);
  probe.surfaces.characters.update(controller);
}
