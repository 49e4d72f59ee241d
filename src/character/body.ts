import type { Shape, World } from '@dimforge/rapier3d-compat';
import { Vector3 } from 'three';
import { rapierOf } from '../compat/rapier-copy.js';
import type { Controller } from './controller.js';
import { findHull, isLong } from './hull.js';

/** Nearer than this, in metres, Rapier's copy of the position is left alone. */
const CLOSE_ENOUGH = 1e-5;

/** The contact skin changes in steps of this many metres, since each change costs Rapier work. */
const PADDING_STEP = 0.05;

const UNTURNED = { x: 0, y: 0, z: 0, w: 1 };
const Y_TO_Z = { x: Math.SQRT1_2, y: 0, z: 0, w: Math.SQRT1_2 };

const next = new Vector3();

export function createBody(physics: World, controller: Controller): void {
  const { ColliderDesc, RigidBodyDesc } = rapierOf(physics);
  const { state, tuning } = controller;
  state.radius = tuning.radius;
  state.height = tuning.height;
  state.crouching = false;
  state.padding = 0;
  state.collisionGroups = tuning.collisionGroups;
  controller.body = physics.createRigidBody(RigidBodyDesc.kinematicPositionBased());
  const capsule = ColliderDesc.capsule(state.height / 2 - state.radius, state.radius)
    .setTranslation(0, state.height / 2, 0)
    .setEnabled(state.enabled)
    .setCollisionGroups(state.collisionGroups)
    // To Rapier's solver a kinematic body has infinite mass, and would shove 500 kg like 5.
    .setSolverGroups(0);
  controller.collider = physics.createCollider(capsule, controller.body);
  state.front = tuning.front;
  state.back = tuning.back;
  if (isLong(state)) resizeBody(controller, state.radius, state.height);
}

function shapeOf({ state, world }: Controller): Shape {
  const { Capsule, ColliderDesc, RoundConvexPolyhedron } = rapierOf(world.physics);
  const { radius, height } = state;
  const half = height / 2 - radius;
  const upright = new Capsule(half, radius);
  if (!isLong(state)) return upright;
  const [nose, tail] = [new Vector3(), new Vector3()];
  findHull(state, nose, tail);
  const y = nose.y - height / 2;
  if (ColliderDesc.compound) {
    const hull = new Capsule((nose.z - tail.z) / 2, radius);
    const places = [
      { x: 0, y: 0, z: 0 },
      { x: 0, y, z: (nose.z + tail.z) / 2 },
    ];
    return ColliderDesc.compound([upright, hull], places, [UNTURNED, Y_TO_Z]).shape;
  }
  // Rapier 0.19 has no compound, so rays meet the convex hull of both capsules. Its core needs some volume.
  const core = radius / 100;
  const points = [
    0,
    half + core,
    0,
    0,
    -half - core,
    0,
    0,
    y,
    nose.z + core,
    0,
    y,
    tail.z - core,
    core,
    y,
    0,
    -core,
    y,
    0,
  ];
  return new RoundConvexPolyhedron(new Float32Array(points), null, radius - core);
}

export function resizeBody(controller: Controller, radius: number, height: number): void {
  const { state, collider } = controller;
  state.radius = radius;
  state.height = height;
  collider.setShape(shapeOf(controller));
  collider.setTranslationWrtParent(next.set(0, height / 2, 0));
}

/**
 * Sends the body to where the character is expected to end this tick. Only a move made by Rapier's own step
 * gives joints a velocity and updates the tree that rays search.
 */
export function leadBody(controller: Controller, dt: number): void {
  const { state, body, tuning } = controller;
  if (state.collisionGroups !== tuning.collisionGroups) {
    controller.collider.setCollisionGroups((state.collisionGroups = tuning.collisionGroups));
  }
  const { velocity, ground } = controller;
  const x = (next.x = (velocity.x + ground.velocity.x) * dt);
  const y = (next.y = (velocity.y + ground.velocity.y) * dt);
  const z = (next.z = (velocity.z + ground.velocity.z) * dt);
  // The guess may be out by the whole move. A contact skin pads the box by which rays find the collider.
  const padding = Math.ceil(Math.sqrt(x * x + y * y + z * z) / PADDING_STEP) * PADDING_STEP;
  if (padding !== state.padding) controller.collider.setContactSkin((state.padding = padding));
  // What a wall or a slope took last time it will take again, unless the character has turned away.
  const { shortfall, position } = state;
  if (x * shortfall.x + y * shortfall.y + z * shortfall.z < 0) next.add(shortfall);
  // Written out, which also keeps V8 from inlining this function. It would then box the numbers that Rapier is given.
  next.x += position.x;
  next.y += position.y;
  next.z += position.z;
  if (!next.equals(state.bodyPosition)) body.setNextKinematicTranslation(state.bodyPosition.copy(next));
  if (!state.rotation.equals(state.bodyRotation)) {
    body.setNextKinematicRotation(state.bodyRotation.copy(state.rotation));
  }
}

/** Moves the body and its capsule to `bodyPosition` with no step, at a cost that does not grow with the world. */
export function carryBody({ state, body, collider }: Controller): void {
  body.setTranslation(state.bodyPosition, true);
  body.setRotation(state.bodyRotation, true);
  collider.setTranslation(
    next
      .set(0, state.height / 2, 0)
      .applyQuaternion(state.bodyRotation)
      .add(state.bodyPosition),
  );
  collider.setRotation(state.bodyRotation);
}

/** Makes Rapier's body and capsule agree with a state that was just loaded. */
export function matchBody(controller: Controller): void {
  const { state, collider } = controller;
  resizeBody(controller, state.radius, state.height);
  collider.setEnabled(state.enabled);
  collider.setCollisionGroups(state.collisionGroups);
  collider.setContactSkin(state.padding);
  carryBody(controller);
}

/** Rapier never lets a turned kinematic body sleep by itself: rounding leaves it a trace of spin. */
export function restBody({ body, world: { physics } }: Controller): void {
  let isShared = body.numColliders() > 1;
  const noteJoint = (): void => void (isShared = true);
  physics.impulseJoints.forEachJointHandleAttachedToRigidBody(body.handle, noteJoint);
  physics.multibodyJoints.forEachJointHandleAttachedToRigidBody(body.handle, noteJoint);
  // Whatever hangs from it or lies on it must go on moving.
  if (!isShared) body.sleep();
}

/** Puts the body where the character really is. Returns whether it had to move. */
export function correctBody({ state, body }: Controller): boolean {
  const moved = state.bodyPosition.distanceToSquared(state.position) > CLOSE_ENOUGH ** 2;
  const turned = !state.rotation.equals(state.bodyRotation);
  if (moved) body.setTranslation(state.bodyPosition.copy(state.position), true);
  if (turned) body.setRotation(state.bodyRotation.copy(state.rotation), true);
  return moved || turned;
}
