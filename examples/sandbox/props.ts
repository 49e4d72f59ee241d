import { ColliderDesc, RigidBodyDesc, type RigidBody } from '@dimforge/rapier3d-compat';
import {
  BoxGeometry,
  CylinderGeometry,
  Mesh,
  MeshStandardMaterial,
  SphereGeometry,
  type Vector3,
} from 'three';
import { PAINT, solid } from '../shared/shapes.js';
import { LOWEST, type Sandbox } from './sandbox.js';

/** In m/s. */
const BALL_SPEED = 16;
/** The oldest goes to make room for one more. */
const MOST_PROPS = 40;
/** Props are dropped from this height, in metres, at each of these places in turn. */
const DROP_HEIGHT = 3.5;
const DROPS = [0.6, -1.9, -0.6, 1.9].map((x) => ({ x, z: -1.75 }));

/** Things to drop in. Returns what throws a ball from the camera at a point. A powered ragdoll needs no code to react. */
export function addProps({ sim, camera, panel, onReset }: Sandbox): (target: Vector3) => void {
  const bodies = new Set<RigidBody>();
  const remove = (body: RigidBody): void => {
    bodies.delete(body);
    sim.physics.removeRigidBody(body);
  };
  const add = (mesh: Mesh, motion: RigidBodyDesc, shape: ColliderDesc): void => {
    const body = sim.physics.createRigidBody(motion);
    sim.physics.createCollider(shape, body);
    sim.follow(mesh, body);
    if (bodies.add(body).size > MOST_PROPS) remove([...bodies][0]);
  };
  onReset.push(() => bodies.forEach(remove));
  sim.addSystem('control', () => bodies.forEach((body) => body.translation().y < LOWEST && remove(body)));

  const folder = panel.addFolder('Props');
  let dropped = 0;
  const addButton = (name: string, mesh: Mesh, shape: ColliderDesc): void => {
    const drop = (): void => {
      const { x, z } = DROPS[dropped++ % DROPS.length];
      add(mesh.clone(), RigidBodyDesc.dynamic().setTranslation(x, DROP_HEIGHT, z), shape);
    };
    folder.add({ drop }, 'drop').name(name);
  };
  const crate = solid(new BoxGeometry(0.7, 0.7, 0.7), PAINT.moving);
  addButton('Add a crate', crate, ColliderDesc.cuboid(0.35, 0.35, 0.35).setMass(20));
  const barrel = solid(new CylinderGeometry(0.3, 0.3, 0.9, 20), PAINT.wall);
  addButton('Add a barrel', barrel, ColliderDesc.cylinder(0.45, 0.3).setMass(40));

  const ball = { mass: 8 };
  folder.add(ball, 'mass', 0.5, 20, 0.5).name('Ball mass (kg)');
  const geometry = new SphereGeometry(1, 20, 12);
  const material = new MeshStandardMaterial({ color: 0xe03a4e, roughness: 0.4 });
  return (target) => {
    const seconds = target.distanceTo(camera.position) / BALL_SPEED;
    const velocity = target.clone().sub(camera.position).setLength(BALL_SPEED);
    velocity.y -= (sim.physics.gravity.y * seconds) / 2;
    const radius = 0.08 * Math.cbrt(ball.mass);
    const mesh = Object.assign(new Mesh(geometry, material), { castShadow: true });
    mesh.scale.setScalar(radius);
    const motion = RigidBodyDesc.dynamic()
      .setTranslation(...camera.position.toArray())
      .setLinvel(...velocity.toArray())
      .setAngularDamping(1.5)
      .setCcdEnabled(true);
    add(mesh, motion, ColliderDesc.ball(radius).setMass(ball.mass).setRestitution(0.4));
  };
}
