import { ColliderDesc, RigidBodyDesc, type RigidBody } from '@dimforge/rapier3d-compat';
import { Mesh, MeshStandardMaterial, SphereGeometry, type Vector3 } from 'three';
import type { Sandbox } from './sandbox.js';

/** In m/s. */
const SPEED = 16;
const MOST_BALLS = 20;

/** Returns what throws a ball from the camera at a point. A powered ragdoll needs no code to react to one. */
export function addBalls({ sim, camera, panel }: Sandbox): (target: Vector3) => void {
  const settings = { mass: 8 };
  panel.add(settings, 'mass', 0.5, 20, 0.5).name('Ball mass (kg)');
  const geometry = new SphereGeometry(1, 20, 12);
  const material = new MeshStandardMaterial({ color: 0xe03a4e, roughness: 0.4 });
  const balls: RigidBody[] = [];

  return (target) => {
    const { x, y, z } = camera.position;
    const seconds = target.distanceTo(camera.position) / SPEED;
    const velocity = target.clone().sub(camera.position).setLength(SPEED);
    velocity.y -= (sim.physics.gravity.y * seconds) / 2;
    const body = sim.physics.createRigidBody(
      RigidBodyDesc.dynamic()
        .setTranslation(x, y, z)
        .setLinvel(velocity.x, velocity.y, velocity.z)
        .setAngularDamping(1.5)
        .setCcdEnabled(true),
    );
    const radius = 0.08 * Math.cbrt(settings.mass);
    sim.physics.createCollider(ColliderDesc.ball(radius).setMass(settings.mass).setRestitution(0.4), body);
    const mesh = new Mesh(geometry, material);
    mesh.scale.setScalar(radius);
    mesh.castShadow = true;
    sim.follow(mesh, body);
    if (balls.push(body) > MOST_BALLS) sim.physics.removeRigidBody(balls.shift()!);
  };
}
