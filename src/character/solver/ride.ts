import { Quaternion, Vector3 } from 'three';
import type { Controller } from '../controller.js';
import type { Surface } from '../geometry/surface.js';
import { turnBy } from '../orientation.js';
import { Hit } from './hit.js';
import { Planes } from './planes.js';
import type { Probe } from './probe.js';

const MOST_LEGS = 4;

const carry = new Vector3();
const leg = new Vector3();
const spin = new Quaternion();
const hit = new Hit();
const walls = new Planes();

/** Remembers where the ground is, so that the next tick can tell how it moved. */
export function holdOn({ state, ground }: Controller, footing: Hit): void {
  state.grounded = true;
  state.groundPosition.copy(footing.surface.position);
  state.groundRotation.copy(footing.surface.rotation);
  ground.collider = footing.surface.collider;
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
  if (platform.position.equals(state.groundPosition) && platform.rotation.equals(state.groundRotation)) {
    ground.velocity.set(0, 0, 0);
    return;
  }
  spin.copy(state.groundRotation).conjugate().premultiply(platform.rotation);
  // The lower ball's centre keeps its distance from ground that tilts, which the feet would not.
  leg.copy(state.position).addScaledVector(up, state.radius);
  carry.subVectors(leg, state.groundPosition).applyQuaternion(spin).add(platform.position).sub(leg);
  ground.point.sub(state.groundPosition).applyQuaternion(spin).add(platform.position);
  ground.velocity.copy(carry).divideScalar(dt);
  turnWithGround(controller);

  probe.begin(controller, false, platform);
  walls.clear();
  leg.copy(carry);
  for (let count = 0; count < MOST_LEGS && probe.sweep(state.position, leg, hit); count++) {
    walls.add(hit.normal);
    walls.project(leg.copy(carry.multiplyScalar(1 - hit.fraction)));
  }
  walls.project(ground.velocity);
}
