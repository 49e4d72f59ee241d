import { ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-compat';
import { addBlocks, addMover, vector, type Block } from './arena.js';

/** Half the width of the yard. */
export const YARD = 12;
/** No deck moves a point on it faster than this, in m/s. */
export const FASTEST_DECK = 3.5;

const wall = (turn: number): Block => ({
  size: [2 * YARD + 2, 12, 1],
  at: [(YARD + 0.5) * Math.sin(turn), 6, (YARD + 0.5) * Math.cos(turn)],
  turn: [0, turn, 0],
});
const STAIRS = Array.from({ length: 7 }, (_, step): Block => ({
  size: [3, 0.18 * (step + 1), 0.3],
  at: [-10.5, 0.09 * (step + 1), 6 + 0.3 * step],
}));

/** A walled yard with stairs, a ledge, a fence, a doorway, crates, and decks that slide, lift and turn. */
export function buildYard(sim) {
  addBlocks(sim, 'mesh', [
    { size: [2 * YARD + 2, 1, 2 * YARD + 2], at: [0, -0.5, 0] },
    ...[0, 1, 2, 3].map((side) => wall((side * Math.PI) / 2)),
    ...STAIRS,
    { size: [8, 1.3, 4], at: [-8, 0.65, 10] },
    { size: [5, 1, 0.3], at: [1, 0.5, 8] },
    { size: [2, 3, 0.3], at: [7.4, 1.5, 8] },
    { size: [2.4, 3, 0.3], at: [10.8, 1.5, 8] },
  ]);
  const turntable = addMover(sim, 'boxes', [6, 0.2, 6], () => ({
    at: [-5, 0.1, -5],
    turn: [0, 0.6 * timeOf(sim), 0],
  }));
  addBlocks(sim, 'boxes', [{ size: [2, 1.2, 1.2], at: [0, 0.7, 0] }], turntable.body);
  addMover(sim, 'boxes', [4, 0.2, 4], () => ({ at: [6, 0.1, -3 + 4 * Math.sin(0.7 * timeOf(sim))] }));
  // A column, so that nobody can be under it.
  addMover(sim, 'boxes', [3, 4, 3], () => ({ at: [-1, -1 - 0.9 * Math.cos(0.8 * timeOf(sim)), 3] }));
  for (const x of [-3, 2, 9]) {
    const crate = sim.physics.createRigidBody(RigidBodyDesc.dynamic().setTranslation(x, 0.4, 5.5));
    sim.physics.createCollider(ColliderDesc.cuboid(0.3, 0.3, 0.3).setMass(15), crate);
  }
}

/** From the tick, so that a restore takes the decks back too. */
const timeOf = (sim) => sim.tick * sim.dt;

/** Clear places, each facing something to climb, ride or fall down. */
export const PLACES = [
  { position: vector(-6, 0, 7.3), direction: vector(0, 0, 1) },
  { position: vector(1, 0, 7.2), direction: vector(0, 0, 1) },
  { position: vector(-10.5, 1.3, 8.5), direction: vector(0, 0, -1) },
  { position: vector(-3, 0.25, -5), direction: vector(-1, 0, 0) },
  { position: vector(6, 0.25, -3), direction: vector(1, 0, 0) },
  { position: vector(9, 0, 7), direction: vector(0, 0, 1) },
  { position: vector(-1, 2, 3), direction: vector(1, 0, 0) },
];
