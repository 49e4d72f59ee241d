import type { RigidBody } from '@dimforge/rapier3d-compat';
import { Vector3 } from 'three';
import { capsuleFits, sweepCapsule, type Controller } from '../../../core/index.js';
import { Spot, Terrain } from '../../ik/index.js';

/** The ways out, in eighths of a turn to the left, best first. */
const FORWARD_FIRST = [0, 2, -2, 1, -1, 3, -3, 4];
const SIDES_FIRST = [2, -2, 3, -3, 1, -1, 4, 0];
/** As shares of the capsule's height: the spacing of the places tried, the farthest, and the longest safe drop. */
const SPACING = 0.1;
const FARTHEST = 2.5;
const SAFE_DROP = 1.5;
/** A way that is no more than this many places longer than the shortest is taken if it is the better one. */
const DETOUR = 2;
/** In metres. A capsule this near above the ground is put on it by its controller. */
const ON_GROUND = 0.06;

function groundUnder(controller: Controller, feet: Vector3, depth: number): ReturnType<typeof sweepCapsule> {
  return sweepCapsule(controller, feet, feet.clone().addScaledVector(controller.up, -depth));
}

/** The place itself, or a step above it, if the capsule fits there. */
function fitAt(controller: Controller, feet: Vector3): Vector3 | undefined {
  if (capsuleFits(controller, feet)) return feet;
  const { stepHeight } = controller.settings;
  const raised = feet.clone().addScaledVector(controller.up, stepHeight);
  if (!capsuleFits(controller, raised)) return undefined;
  return raised.lerp(feet, groundUnder(controller, raised, stepHeight)?.fraction ?? 0);
}

/** How far it is to the first wall at the height of the chest. The carrier is no wall. */
function roomToward(controller: Controller, direction: Vector3, carrier: RigidBody | undefined): number {
  const { position, up, height, physics } = controller;
  const chest = position.clone().addScaledVector(up, 0.7 * height);
  const wall = new Spot();
  const stopIgnoring = carrier && controller.ignoreBody(carrier);
  const isWalled = new Terrain(physics, controller).cast(chest, direction, FARTHEST * height, wall);
  stopIgnoring?.();
  return isWalled ? wall.point.distanceTo(chest) : FARTHEST * height;
}

/**
 * Where a rider can be let go: where it is, or else beside that, on this side of any wall and if possible over
 * ground. `isVehicle` tries the sides first, which keeps it from being run over.
 */
export function findRoom(
  controller: Controller,
  carrier: RigidBody | undefined,
  isVehicle: boolean,
): Vector3 {
  const { position, rotation, up, height } = controller;
  if (capsuleFits(controller, position)) return position.clone();
  const spacing = SPACING * height;
  let best = { feet: position.clone(), cost: Infinity };
  (isVehicle ? SIDES_FIRST : FORWARD_FIRST).forEach((eighths, rank) => {
    const direction = new Vector3(0, 0, 1)
      .applyQuaternion(rotation)
      .applyAxisAngle(up, (eighths * Math.PI) / 4);
    const room = roomToward(controller, direction, carrier);
    for (let step = 1; step * spacing < room && step + DETOUR * rank < best.cost; step++) {
      const feet = fitAt(controller, position.clone().addScaledVector(direction, step * spacing));
      if (!feet) continue;
      const ground = groundUnder(controller, feet, SAFE_DROP * height);
      const isSafe = ground?.walkable;
      const cost = step + DETOUR * rank + (isSafe ? 0 : FARTHEST / SPACING + DETOUR * SIDES_FIRST.length);
      if (cost < best.cost) best = { feet, cost };
    }
  });
  return best.feet;
}

/** A mount's clip may swing its rider into the floor or through a wall. Returns its place on the mount's side of those. */
export function besideMount(controller: Controller, mount: Controller): Vector3 {
  const { up, height, physics } = controller;
  const rise = Math.max(controller.position.dot(up) - mount.position.dot(up), 0);
  const feet = controller.position
    .clone()
    .sub(mount.position)
    .projectOnPlane(up)
    .addScaledVector(up, rise)
    .add(mount.position);
  const middle = mount.position.clone().addScaledVector(up, mount.height / 2);
  const line = feet
    .clone()
    .addScaledVector(up, height / 2)
    .sub(middle);
  const distance = line.length();
  const isWalled = new Terrain(physics, controller).cast(middle, line.normalize(), distance, new Spot());
  return isWalled ? mount.position.clone() : feet;
}

/** Gives a character that has just been let go a velocity in world space, which root motion does not overwrite. */
export function launch(controller: Controller, velocity: Vector3, carrier: RigidBody | undefined): void {
  const feet = controller.position.clone();
  const ground = groundUnder(controller, feet, ON_GROUND);
  if (ground?.walkable) {
    // On the ground, a velocity is relative to that ground.
    const body = ground.collider.parent();
    if (body === carrier) return;
    if (body) velocity.sub(body.velocityAtPoint(feet));
  }
  controller.addImpulse(velocity.multiplyScalar(controller.settings.mass));
}
