import { BoxGeometry, Group } from 'three';
import type { Simulation } from 'surefoot';
import { block, PAINT, ramp, solid, stairs } from '../shared/shapes.js';

/** From the middle to each wall, in metres. */
export const HALF_WIDTH = 14;
const WALL_HEIGHT = 2;
const CRATE = 0.7;
const CRATES = [
  [-4.4, 0, 5],
  [-3.6, 0, 5],
  [-4, 1, 5],
  [5, 0, -4],
  [5.9, 0, -4.4],
];

/** Builds the level and its crates. The server and every client run this, so that neither is sent. */
export function buildArena(sim: Simulation): Group {
  const [inner, outer] = [HALF_WIDTH, HALF_WIDTH + 0.5];
  const level = new Group().add(
    block([-100, -1, -100], [100, 0, 100], PAINT.ground),
    block([-outer, 0, inner], [outer, WALL_HEIGHT, outer]),
    block([-outer, 0, -outer], [outer, WALL_HEIGHT, -inner]),
    block([inner, 0, -inner], [outer, WALL_HEIGHT, inner]),
    block([-outer, 0, -inner], [-inner, WALL_HEIGHT, inner]),
    block([-6, 0, 11], [6, 0.6, inner]),
    ramp([-6, 0, 8], [0, 0.6, 11]),
    ...stairs([0, 0, 9.8], [6, 0.6, 11], 3),
  );
  sim.addLevel(level);

  const { ColliderDesc, RigidBodyDesc } = sim.rapier;
  for (const [x, row, z] of CRATES) {
    const body = sim.physics.createRigidBody(
      RigidBodyDesc.dynamic().setTranslation(x, (row + 0.5) * CRATE, z),
    );
    sim.physics.createCollider(ColliderDesc.cuboid(CRATE / 2, CRATE / 2, CRATE / 2).setMass(15), body);
    sim.follow(solid(new BoxGeometry(CRATE, CRATE, CRATE), PAINT.moving), body);
  }
  return level;
}
