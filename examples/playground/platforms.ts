import { ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { CylinderGeometry, MathUtils, Vector3 } from 'three';
import { block, PAINT, solid, type Triple } from '../shared/shapes.js';
import type { Game } from './game.js';
import { addProp } from './props.js';

/** In seconds: there and back, with a wait at each end. */
const ROUND_TRIP = 10;

/** A platform whose top goes back and forth between two points. Characters ride any kinematic body. */
function addLift(game: Game, from: Triple, to: Triple, depth: number): void {
  const mesh = block([-1.45, -depth, -1.5], [1.45, 0, 1.5], PAINT.moving);
  const shape = ColliderDesc.cuboid(1.45, depth / 2, 1.5).setTranslation(0, -depth / 2, 0);
  const body = addProp(game, mesh, RigidBodyDesc.kinematicPositionBased().setTranslation(...from), shape);
  const [start, end, next] = [new Vector3(...from), new Vector3(...to), new Vector3()];
  game.sim.addSystem('beforePhysics', (dt, { tick }) => {
    const swing = MathUtils.pingpong((2 * tick * dt) / ROUND_TRIP);
    body.setNextKinematicTranslation(next.lerpVectors(start, end, MathUtils.smoothstep(swing, 0.15, 0.85)));
  });
}

function addSpinner(game: Game, [x, y, z]: Triple): void {
  const disc = solid(new CylinderGeometry(3, 3, 0.3, 40), PAINT.moving);
  disc.add(block([1.4, 0.15, -0.6], [2.6, 1.35, 0.6], PAINT.climb));
  const body = RigidBodyDesc.kinematicVelocityBased()
    .setTranslation(x, y, z)
    .setAngvel({ x: 0, y: 0.8, z: 0 });
  // Massless, since a body spins about its centre of mass.
  const perch = ColliderDesc.cuboid(0.6, 0.6, 0.6).setTranslation(2, 0.75, 0).setDensity(0);
  addProp(game, disc, body, ColliderDesc.cylinder(0.15, 3), perch);
}

export function addPlatforms(game: Game): void {
  // A piston, so that nobody can stand under it.
  addLift(game, [0.5, 0.1, 15.5], [0.5, 5, 15.5], 5.2);
  addLift(game, [-7.5, 5, 15.5], [-13.5, 5, 15.5], 0.4);
  addSpinner(game, [-11, 0.15, 7]);
}
