import { ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { Group, MathUtils, Quaternion, Vector3 } from 'three';
import { block, PAINT, stairs } from '../shared/shapes.js';
import type { Sandbox } from './sandbox.js';

/** In degrees a second. */
const TILT_SPEED = 12;
const AXIS = new Vector3(0, 0, 1);

/** The floor and its stairs are one kinematic body, so that they carry whatever is on them as they tilt. */
export function addFloor({ sim, scene, panel }: Sandbox): Group {
  const floor = new Group();
  const body = sim.physics.createRigidBody(RigidBodyDesc.kinematicPositionBased());
  const meshes = [
    block([-7, -1, -6], [7, 0, 7], PAINT.ground),
    block([-7.4, -1, -6], [-7, 0.6, 7]),
    block([7, -1, -6], [7.4, 0.6, 7]),
    ...stairs([-4.5, 0, 1], [-1.5, 1.8, 4], 10),
    block([-4.5, 0, 4], [-1.5, 1.8, 6.5], PAINT.lawn),
    ...stairs([2, 0, 1], [4, 0.9, 3], 5),
    block([2, 0, 3], [4, 0.9, 5], PAINT.lawn),
  ];
  for (const mesh of meshes) {
    mesh.geometry.computeBoundingBox();
    const half = mesh.geometry.boundingBox!.getSize(new Vector3()).divideScalar(2);
    const { x, y, z } = mesh.geometry.boundingBox!.getCenter(new Vector3());
    sim.physics.createCollider(ColliderDesc.cuboid(half.x, half.y, half.z).setTranslation(x, y, z), body);
  }
  scene.add(floor.add(...meshes));
  sim.follow(floor, body);

  const wanted = { tilt: 0 };
  const rotation = new Quaternion();
  let tilt = 0;
  panel.add(wanted, 'tilt', -40, 40, 1).name('Tilt the floor (°)');
  sim.addSystem('beforePhysics', (dt) => {
    if (tilt === wanted.tilt) return;
    tilt = MathUtils.clamp(wanted.tilt, tilt - TILT_SPEED * dt, tilt + TILT_SPEED * dt);
    body.setNextKinematicRotation(rotation.setFromAxisAngle(AXIS, MathUtils.degToRad(tilt)));
  });
  return floor;
}
