import { ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { BallJoint, ignoreContacts, jointAngles } from '../../src/compat/rapier-ball-joint.js';
import { onFloor, steps } from '../support/stage.js';

async function pair() {
  const sim = await onFloor();
  const [parent, child] = [RigidBodyDesc.fixed(), RigidBodyDesc.dynamic().setGravityScale(0)].map(
    (description) => {
      const body = sim.physics.createRigidBody(description.setTranslation(0, 5, 0));
      sim.physics.createCollider(ColliderDesc.ball(0.5).setMass(1), body);
      return body;
    },
  );
  return { sim, parent, child, rotation: () => new Quaternion().copy(child.rotation()) };
}

const ZERO = new Vector3();

describe('a ball joint', () => {
  it.each([0, 1, 2])('stops at its limit about axis %i, measured from its centre', async (index) => {
    const { sim, parent, child, rotation } = await pair();
    const axis = new Vector3().setComponent(index, 1);
    const joint = BallJoint.create(sim.physics, parent, child, new Quaternion().setFromAxisAngle(axis, 0.2));
    joint.setLimits(new Vector3(-1, -1, -1), new Vector3(0.5, 0.5, 0.5));
    child.addTorque(axis, true);
    steps(sim, 60);
    expect(rotation().angleTo(new Quaternion().setFromAxisAngle(axis, 0.7))).toBeLessThan(0.01);
  });

  it('drives to a rotation about all three axes, at its anchor', async () => {
    const { sim, parent, child, rotation } = await pair();
    const joint = BallJoint.create(sim.physics, parent, child, new Quaternion());
    const wanted = new Quaternion().setFromAxisAngle(new Vector3(1, -2, 3).normalize(), 1.2);
    joint.setAnchor({ x: 0.1, y: 0, z: 0 });
    joint.setMotor(jointAngles(wanted, new Vector3()), ZERO, 40, 4);
    steps(sim, 60);
    expect(rotation().angleTo(wanted)).toBeLessThan(0.01);
    expect(child.translation().x).toBeCloseTo(0.1, 3);
  });

  it('can let two bodies pass through each other, and hold nothing', async () => {
    const { sim, parent, child } = await pair();
    ignoreContacts(sim.physics, parent, child);
    child.setLinvel({ x: 1, y: 0, z: 0 }, true);
    steps(sim, 30);
    expect(child.translation().x).toBeCloseTo(0.5, 3);
  });
});
