import type { RigidBody, World } from '@dimforge/rapier3d-compat';
import { Quaternion, Vector3 } from 'three';

const STILL = { x: 0, y: 0, z: 0 };
/** In m/s and rad/s, beside its carrier. A prop that is far behind must not come back as a bullet. */
const FASTEST = 20;
const FASTEST_SPIN = 45;

const gap = /* @__PURE__ */ new Vector3();
const arm = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();

/**
 * Gives a dynamic body the velocities that take it `share` of the way to a place in this tick, beyond the travel of
 * its carrier. It stays an ordinary body, so whatever is in the way stops it, and there is nothing to undo.
 */
export function driveProp(
  physics: World,
  body: RigidBody,
  position: Vector3,
  rotation: Quaternion,
  carrierVelocity: Vector3,
  share: number,
  dt: number,
): void {
  turn.copy(body.rotation(turn));
  turn.invert().premultiply(rotation).normalize();
  const angle = 2 * Math.acos(Math.min(Math.abs(turn.w), 1));
  gap
    .set(turn.x, turn.y, turn.z)
    .setLength(Math.sign(turn.w || 1) * Math.min((share * angle) / dt, FASTEST_SPIN));
  body.setAngvel(gap, true);

  // Rapier moves the centre of mass, which need not be the origin.
  arm.copy(body.localCom(arm));
  gap.copy(body.worldCom(gap));
  gap.subVectors(arm.applyQuaternion(rotation).add(position), gap).addScaledVector(carrierVelocity, -dt);
  gap
    .multiplyScalar(share / dt)
    .clampLength(0, FASTEST)
    .add(carrierVelocity);
  body.setLinvel(gap.addScaledVector(physics.gravity, (-body.gravityScale() * dt) / 2), true);
}

/** Puts a body at a place at once, at rest. */
export function placeProp(body: RigidBody, position: Vector3, rotation: Quaternion): void {
  body.setTranslation(position, true);
  body.setRotation(rotation, true);
  launchProp(body, STILL);
}

/** Lets a body go with this velocity, and with no spin from the last turn of its carrier. */
export function launchProp(body: RigidBody, velocity: Readonly<Vector3> | typeof STILL): void {
  body.setLinvel(velocity, true);
  body.setAngvel(STILL, true);
}
