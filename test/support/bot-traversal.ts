import { addLadder, addWater, traverse } from 'surefoot/traversal';
import { meshOf } from '../../assets/motion-strips/build-course.js';
import { createLadder } from '../../examples/shared/ladder.js';
import { addBlocks, radians, vector } from './arena.js';

/** In seconds. The bot is idle for long spells, and a player would not hang or float for ever. */
const LONGEST_HOLD = 5;

/** Where each move begins, with the way to push the stick and the button to press. */
const STARTS = [
  { position: vector(4, 0, -8.6), direction: vector(0, 0, -1) },
  { position: vector(4, 3, -10.6), direction: vector(0, 0, 1) },
  { position: vector(2.5, 0, -9), direction: vector(0, 0, -1), press: 'jump' },
  { position: vector(9.5, 3, -10), direction: vector(-1, 0, 0) },
  { position: vector(-11.6, 2, -1), direction: vector(0, 0, 1), press: 'dash' },
  { position: vector(-1.6, 3, -11), direction: vector(-1, 0, 0) },
];

/** Adds to the yard a tower with a ladder, a tank of water, and a steep slope. */
export function addTraversalYard(sim, excuse) {
  addBlocks(sim, 'mesh', [
    { size: [4, 3, 2.5], at: [3.5, 1.5, -10.75] },
    { size: [0.3, 2.2, 3.3], at: [7.35, 1.1, -10.35] },
    { size: [4.5, 2.2, 0.3], at: [9.75, 1.1, -8.85] },
    { size: [0.4, 4.4, 2], at: [-2, 1.6, -11], turn: [0, 0, -radians(35)] },
  ]);
  addLadder(sim, createLadder(3.05).translateX(4).translateZ(-9.4));
  addWater(sim, meshOf([7.5, 12, 0, 2, -12, -9]));
  sim.addSystem('control', (dt) => {
    if (sim.tick % Math.round(LONGEST_HOLD / dt) !== 0) return;
    for (const entity of sim.world.with('traversal', 'movementMode')) {
      excuse(entity);
      entity.controller.teleport(vector(0, 0, 0));
    }
  });
}

const OPTIONS = { dash: { distance: 3 }, airJump: { count: 1 }, slide: { maxSpeed: 6 } };

/** The bot's moves for water, ladders, ledges and walls. */
export const TRAVERSAL_MOVES: Record<string, [weight: number, move: (game) => unknown]> = {
  traverse: [
    2,
    ({ sim, one, dice }) => (dice.next() < 0.8 ? traverse(sim, one, OPTIONS) : one.traversal?.remove()),
  ],
  dash: [2, ({ one }) => (one.control.dash = true)],
  goAndTraverse: [
    6,
    ({ sim, one, dice, excuse }) => {
      const { position, direction, press } = dice.pick(STARTS);
      // One that is teleported into another pushes it aside at once.
      for (const other of sim.world.with('character'))
        if (other === one || other.transform.position.distanceTo(position) < 2) excuse(other);
      traverse(sim, one, OPTIONS);
      one.controller.teleport(position, dice.facing(direction));
      Object.assign(one.control, { crouch: false, face: null }, press && { [press]: true });
      one.control.move.copy(direction);
    },
  ],
};
