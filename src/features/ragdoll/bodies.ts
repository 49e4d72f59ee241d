import {
  type ColliderDesc,
  RigidBodyType,
  type ImpulseJoint,
  type RigidBody,
  type World,
} from '@dimforge/rapier3d-compat';
import { Quaternion, Vector3 } from 'three';
import { rapierOf } from '../../compat/rapier-copy.js';
import type { App, Pose } from '../../core/index.js';
import type { Limb } from './limb.js';
import { turnBetween, type Placement } from './placement.js';
import type { LimbPlan } from './plan/plan.js';

/** A slim limb spins too easily about its length for the solver to hold, so it is given more inertia than it has. */
const INERTIA_FACTOR = 2;
/** Rapier's substeps are most of a ragdoll's cost. A fast one needs many to hold together, and a slow one few. */
export const EXTRA_SUBSTEPS = 8;
export const EXTRA_SUBSTEPS_WHEN_SLOW = 2;
const FRICTION = 0.7;
/** The share of a box's smallest half-size that is rounded off, so that it slides over edges. */
const ROUNDING = 0.6;
/** In m/s and rad/s, about the root. What is faster is a cut in the animation, and no motion. */
const FASTEST_SWING = 15;
const FASTEST_SPIN = 30;

const UNTURNED = { x: 0, y: 0, z: 0, w: 1 };
const Y_TO_X = { x: 0, y: 0, z: Math.SQRT1_2, w: Math.SQRT1_2 };

const vector = /* @__PURE__ */ new Vector3();
const before = /* @__PURE__ */ new Vector3();
const rootTravel = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();

function describeShape(physics: World, { shape, half: { x, y, z } }: LimbPlan): ColliderDesc {
  const { ColliderDesc } = rapierOf(physics);
  if (shape === 'capsule') return ColliderDesc.capsule(Math.max(x - y, 1e-3), y).setRotation(Y_TO_X);
  const rim = ROUNDING * Math.min(x, y, z);
  return ColliderDesc.roundCuboid(x - rim, y - rim, z - rim, rim);
}

/** Gives each limb a kinematic body at its target, with a collider that only rays meet. */
export function createBodies(physics: World, limbs: readonly Limb[]): void {
  const { RigidBodyDesc } = rapierOf(physics);
  for (const limb of limbs) {
    const { plan, mass, target } = limb;
    const { middle, half } = plan;
    const inertia = vector.setScalar((INERTIA_FACTOR * mass * half.lengthSq()) / 3);
    const body = physics.createRigidBody(
      RigidBodyDesc.kinematicPositionBased()
        .setTranslation(target.position.x, target.position.y, target.position.z)
        .setRotation(target.rotation)
        .setAdditionalMassProperties(mass, middle, inertia, UNTURNED),
    );
    const shape = describeShape(physics, plan).setTranslation(middle.x, middle.y, middle.z);
    limb.collider = physics.createCollider(
      shape.setDensity(0).setFriction(FRICTION).setSensor(true).setCollisionGroups(0),
      body,
    );
    body.recomputeMassPropertiesFromColliders();
    limb.body = body;
    limb.isDynamic = false;
    limb.current.copy(target);
    limb.previous.copy(limb.previousTarget);
  }
}

/** Their colliders and joints go with them. */
export function freeBodies(app: App, limbs: readonly Limb[], joints: readonly ImpulseJoint[]): void {
  app.removeBodies(
    limbs.flatMap(({ body }) => body ?? []),
    joints,
  );
  for (const limb of limbs) {
    limb.body = limb.collider = limb.socket = undefined;
    limb.isDynamic = false;
  }
}

/** Takes `pose` as the limbs' targets, and their last targets as the previous ones. */
export function readTargets(limbs: readonly Limb[], pose: Pose): void {
  for (const { plan, target, previousTarget } of limbs) {
    previousTarget.copy(target);
    pose.getPosition(plan.joint, target.position);
    pose.getRotation(plan.joint, target.rotation).multiply(plan.toBody);
  }
}

export function readBodies(limbs: readonly Limb[]): void {
  for (const { body, current, previous } of limbs) {
    previous.copy(current);
    current.position.copy(body!.translation(current.position));
    current.rotation.copy(body!.rotation(turn)).normalize();
  }
}

/** Hands a limb to physics, moving as it did over the last tick. */
export function makeDynamic(limb: Limb, root: Limb, dt: number): void {
  const { plan, current, previous } = limb;
  const body = limb.body!;
  limb.isDynamic = true;
  body.setBodyType(RigidBodyType.Dynamic, true);
  body.setAdditionalSolverIterations(EXTRA_SUBSTEPS);
  // Until its next step, Rapier would otherwise let impulses meet a kinematic body's infinite mass.
  body.recomputeMassPropertiesFromColliders();
  rootTravel.subVectors(root.current.position, root.previous.position);
  current.toWorld(plan.middle, vector).sub(previous.toWorld(plan.middle, before));
  body.setLinvel(
    vector
      .sub(rootTravel)
      .clampLength(0, FASTEST_SWING * dt)
      .add(rootTravel)
      .divideScalar(dt),
    true,
  );
  turnBetween(previous.rotation, current.rotation, vector);
  body.setAngvel(vector.divideScalar(dt).clampLength(0, FASTEST_SPIN), true);
}

export function makeKinematic(limb: Limb): void {
  limb.isDynamic = false;
  limb.body!.setBodyType(RigidBodyType.KinematicPositionBased, true);
  limb.body!.setAdditionalSolverIterations(0);
}

/** A frozen limb keeps its substeps, which mean nothing to a fixed body, and so tell it from the level. */
export function makeFrozen(limb: Limb): void {
  limb.isDynamic = false;
  limb.body!.setBodyType(RigidBodyType.Fixed, false);
  limb.body!.sleep();
}

export function isFrozenLimb(body: RigidBody | null): boolean {
  return body !== null && body.isFixed() && body.additionalSolverIterations() > 0;
}

/** Whether a body is a loose thing and no part of the level: a dynamic one, or a limb that is frozen in a pile. */
export function isLoose(body: RigidBody | null): boolean {
  return body !== null && (body.isDynamic() || isFrozenLimb(body));
}

export function shiftLimb(limb: Limb, by: Vector3): void {
  limb.body!.setTranslation(limb.current.position.add(by), true);
}

/** Moves limbs at once, as if fixed to something that went from `from` to `to`. `whole` takes the last tick along. */
export function carryLimbs(limbs: readonly Limb[], from: Placement, to: Placement, whole: boolean): void {
  for (const { body, current, previous, target, previousTarget } of limbs) {
    current.carry(from, to);
    target.carry(from, to);
    if (whole) {
      previous.carry(from, to);
      previousTarget.carry(from, to);
    }
    body?.setTranslation(current.position, true);
    body?.setRotation(current.rotation, true);
  }
}

/** How high a limb's lowest point is along `up`, taking its shape as an ellipsoid. */
export function lowestPoint({ middle, half }: LimbPlan, placement: Placement, up: Vector3): number {
  const reach = vector
    .copy(up)
    .applyQuaternion(turn.copy(placement.rotation).invert())
    .multiply(half)
    .length();
  return placement.toWorld(middle, vector).dot(up) - reach;
}

/** Where a fallen character counts as being: under its root, and level with its lowest limb. */
export function findFeet(limbs: readonly Limb[], up: Vector3, out: Vector3): Vector3 {
  let lowest = Infinity;
  for (const { plan, current } of limbs) lowest = Math.min(lowest, lowestPoint(plan, current, up));
  out.copy(limbs[0].current.position);
  return out.addScaledVector(up, lowest - out.dot(up));
}
