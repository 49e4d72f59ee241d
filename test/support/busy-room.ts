import { ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { addMover, arena, drive, run, vector, type Build, type Drive } from './arena.js';
import { CEILING, depthGauge, HALF_WIDTH, randomRoom, seededRandom } from './random-room.js';

/** Everything at once: machines that sweep through the room, loose bodies, and characters of any size and any up. */
export async function stirBusyRoom(seed: number, build: Build, by: Drive, ticks: number) {
  const random = seededRandom(seed);
  const blocks = randomRoom(random);
  const sim = await arena(build, blocks, { tickRate: seed % 2 ? 30 : 60 });
  const anywhere = () => vector(random(-6, 6), random(0, 4), random(-6, 6));
  const anyWay = () => vector(random(-1, 1), random(-1, 1), random(-1, 1));

  for (let count = 0; count < 4; count++) {
    const [centre, swing, spin] = [anywhere(), anyWay().multiplyScalar(5), anyWay()];
    addMover(sim, build, [random(0.1, 4), random(0.1, 2), random(1, 4)], (time) => ({
      at: centre.clone().addScaledVector(swing, Math.sin(time)).toArray(),
      turn: spin.clone().multiplyScalar(time).toArray(),
    }));
  }
  for (const shape of [
    ColliderDesc.ball(0.4),
    ColliderDesc.cuboid(0.5, 0.3, 0.4),
    ColliderDesc.cylinder(0.4, 0.3),
  ]) {
    for (const mass of [2, 300]) {
      const body = sim.physics.createRigidBody(
        RigidBodyDesc.dynamic().setTranslation(...anywhere().toArray()),
      );
      sim.physics.createCollider(shape.setMass(mass), body);
    }
  }
  const crowd = Array.from({ length: 6 }, (_, at) => {
    const radius = random(0.15, 0.5);
    const gravity = at < 4 ? vector(0, -30, 0) : anyWay().setLength(20);
    const controller = { radius, height: radius * random(2, 6), stepHeight: random(0, 0.6), gravity };
    const entity = sim.spawn({ position: vector(random(-4, 4), random(3, 4), random(-4, 4)), controller });
    return { ...entity, velocity: drive(sim, entity, by) };
  });

  const depthAt = depthGauge(blocks);
  const worst = { depth: 0, escapes: 0 };
  run(sim, ticks * sim.dt, () => {
    for (const { controller, control, transform, velocity } of crowd) {
      if (random() < 1 / 40) velocity.copy(anyWay()).projectOnPlane(controller.up).setLength(random(0, 9));
      if (random() < 1 / 60) control.crouch = !control.crouch;
      control.jump = random() < 1 / 70;
      const radius = controller.collider.radius();
      const capsule = { radius, height: 2 * (controller.collider.halfHeight() + radius), up: controller.up };
      worst.depth = Math.max(worst.depth, depthAt(transform.position, capsule));
      const { x, y, z } = transform.position.clone().addScaledVector(controller.up, radius);
      if (!(Math.max(Math.abs(x), Math.abs(z)) < HALF_WIDTH && y > 0 && y < CEILING)) worst.escapes++;
    }
  });
  sim.dispose();
  return worst;
}
