import type { ImpulseJoint, RigidBody, World } from '@dimforge/rapier3d-compat';
import type { QuaternionLike } from 'three';
import { copyJoints, takeOnlyJoints } from './rapier-bytes.js';
import { rapierOf } from './rapier-copy.js';
import { replaceJoints } from './rapier-rebind.js';

const ORIGIN = { x: 0, y: 0, z: 0 };
const UNTURNED = { x: 0, y: 0, z: 0, w: 1 };

/** Masks of a joint's locked axes. */
const [ALL_AXES, LINEAR_AXES] = [0b111111, 0b000111];
/** In Rapier 0.19, the end of an unturned second frame at the origin, and then the mask: w, x, y, z and a byte. */
const FIXED_JOINT = [0, 0, 0x80, 0x3f, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, ALL_AXES];

/** A spherical joint at both bodies' origins, whose angles are measured from `frame` on the parent. */
export function createSphericalJoint(
  physics: World,
  parent: RigidBody,
  child: RigidBody,
  frame: QuaternionLike,
): ImpulseJoint {
  const { ImpulseJoint, JointData } = rapierOf(physics);
  const hasSetter = 'setFrameX1' in ImpulseJoint.prototype;
  const data = hasSetter
    ? JointData.spherical(ORIGIN, ORIGIN)
    : JointData.fixed(ORIGIN, frame, ORIGIN, UNTURNED);
  const joint = physics.createImpulseJoint(data, parent, child, true);
  if (hasSetter) joint.setFrameX1(frame);
  else unlockNewestJoint(physics);
  return joint;
}

/** Before Rapier 0.20 only a fixed joint takes a frame, and only its bytes can free its rotation. */
function unlockNewestJoint(physics: World): void {
  const bytes = takeOnlyJoints(physics);
  const at = bytes.findLastIndex((_, start) =>
    FIXED_JOINT.every((byte, offset) => bytes[start + offset] === byte),
  );
  if (at < 0) throw new Error('This version of Rapier cannot make a ragdoll. Install Rapier 0.20 or later.');
  bytes[at + FIXED_JOINT.length - 1] = LINEAR_AXES;
  replaceJoints(physics, copyJoints(physics, bytes));
}
