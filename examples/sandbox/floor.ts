import { ColliderDesc, RigidBodyDesc, type RigidBody } from '@dimforge/rapier3d-compat';
import { Group, MathUtils, Quaternion, Vector3, type Box3, type Mesh, type Object3D } from 'three';
import { block, PAINT, stairs } from '../shared/shapes.js';
import type { Sandbox } from './sandbox.js';

/** In degrees a second. */
const TILT_SPEED = 12;
const AXIS = new Vector3(0, 0, 1);

/** Boxes, each with its bounds. */
export function createFloor(): Group {
  const meshes = [
    block([-7, -1, -6], [7, 0, 7], PAINT.ground),
    block([-7.4, -1, -6], [-7, 0.6, 7]),
    block([7, -1, -6], [7.4, 0.6, 7]),
    ...stairs([-4.5, 0, 1], [-1.5, 1.8, 4], 10),
    block([-4.5, 0, 4], [-1.5, 1.8, 6.5], PAINT.lawn),
    ...stairs([2, 0, 1], [4, 0.9, 3], 5),
    block([2, 0, 3], [4, 0.9, 5], PAINT.lawn),
  ];
  for (const { geometry } of meshes) geometry.computeBoundingBox();
  return new Group().add(...meshes);
}

const boxesOf = (floor: Object3D): Box3[] =>
  (floor.children as Mesh[]).map(({ geometry }) => geometry.boundingBox!);

/** The top of whatever is at a place, both in the floor's own frame. Beyond its edge, 0. */
export function heightAt(floor: Object3D, { x, z }: Vector3): number {
  const under = boxesOf(floor).filter(({ min, max }) => x >= min.x && x <= max.x && z >= min.z && z <= max.z);
  return Math.max(0, ...under.map(({ max }) => max.y));
}

/** The floor and its stairs are one kinematic body, so that they carry whatever is on them as they tilt. */
export function addFloor({ sim, scene, panel, onReset }: Sandbox, floor: Group): RigidBody {
  const body = sim.physics.createRigidBody(RigidBodyDesc.kinematicPositionBased());
  for (const box of boxesOf(floor)) {
    const half = box.getSize(new Vector3()).divideScalar(2);
    const { x, y, z } = box.getCenter(new Vector3());
    sim.physics.createCollider(ColliderDesc.cuboid(half.x, half.y, half.z).setTranslation(x, y, z), body);
  }
  scene.add(floor);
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
  onReset.push(() => {
    tilt = 0;
    body.setRotation(rotation.identity(), true);
    body.setNextKinematicRotation(rotation);
    // The dummies are placed by it before it is next drawn.
    floor.quaternion.identity();
  });
  return body;
}
