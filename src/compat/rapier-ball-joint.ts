import { MotorModel, type ImpulseJoint, type RigidBody, type World } from '@dimforge/rapier3d-compat';
import { MathUtils, type Quaternion, type Vector3, type Vector3Like } from 'three';
import { checkJoints } from './rapier-checks.js';
import { rapierOf } from './rapier-copy.js';
import { createSphericalJoint } from './rapier-joint-frame.js';

// Rapier hands back a spherical joint without the limit and motor methods that its typings declare,
// so every call on its raw joint set is made here.

type RawJoints = World['impulseJoints']['raw'];
type RawAxis = Parameters<RawJoints['jointSetLimits']>[1];
type RawModel = Parameters<RawJoints['jointConfigureMotorModel']>[2];

const ORIGIN = { x: 0, y: 0, z: 0 };
const X_AXIS = { x: 1, y: 0, z: 0 };

/** The three linear axes come first. */
const rawAxis = (axis: number): RawAxis => 3 + axis;

/** The three angles by which Rapier's limits and motors measure a joint's rotation. */
export function jointAngles({ x, y, z, w }: Quaternion, out: Vector3): Vector3 {
  const twice = w < 0 ? -2 : 2;
  return out.set(twice * safeAsin(x), twice * safeAsin(y), twice * safeAsin(z));
}

const safeAsin = (sine: number): number => Math.asin(MathUtils.clamp(sine, -1, 1));

/** Pins a body's origin to a point on its parent, with a limit and a motor about each axis. */
export class BallJoint {
  constructor(
    private readonly physics: World,
    readonly joint: ImpulseJoint,
  ) {}

  /** All three angles are zero when the child's rotation is the parent's times `centre`. */
  static create(physics: World, parent: RigidBody, child: RigidBody, centre: Quaternion): BallJoint {
    checkJoints(physics);
    const joint = createSphericalJoint(physics, parent, child, centre);
    joint.setContactsEnabled(false);
    const model = MotorModel.ForceBased as number as RawModel;
    for (let axis = 0; axis < 3; axis++)
      physics.impulseJoints.raw.jointConfigureMotorModel(joint.handle, rawAxis(axis), model);
    return new BallJoint(physics, joint);
  }

  private get raw(): RawJoints {
    return this.physics.impulseJoints.raw;
  }

  /** In the parent's frame. */
  setAnchor(anchor: Vector3Like): void {
    this.joint.setAnchor1(anchor);
  }

  setLimits(least: Vector3, most: Vector3): void {
    for (let axis = 0; axis < 3; axis++) {
      this.raw.jointSetLimits(
        this.joint.handle,
        rawAxis(axis),
        least.getComponent(axis),
        most.getComponent(axis),
      );
    }
  }

  /** A spring toward `angles` in N·m per radian, and a damper toward `rates`. */
  setMotor(angles: Vector3, rates: Vector3, stiffness: number, damping: number): void {
    const { raw, joint } = this;
    for (let axis = 0; axis < 3; axis++) {
      const angle = angles.getComponent(axis);
      raw.jointConfigureMotor(
        joint.handle,
        rawAxis(axis),
        angle,
        rates.getComponent(axis),
        stiffness,
        damping,
      );
    }
  }
}

/** Lets two bodies pass through each other, by a joint that holds nothing. It takes none of the user's groups. */
export function ignoreContacts(physics: World, first: RigidBody, second: RigidBody): ImpulseJoint {
  const { JointData } = rapierOf(physics);
  const free = JointData.generic(ORIGIN, ORIGIN, X_AXIS, 0 as Parameters<typeof JointData.generic>[3]);
  const joint = physics.createImpulseJoint(free, first, second, true);
  joint.setContactsEnabled(false);
  return joint;
}
