import { addLadder, addWater } from 'surefoot/traversal';
import { DoubleSide, MeshLambertMaterial } from 'three';
import { createLadder } from '../shared/ladder.js';
import { block } from '../shared/shapes.js';
import type { Game } from './game.js';
import { POOL } from './level.js';

const WATER = 0x3fb4d8;
/** In metres: how far under its bank the water stands. */
const FREEBOARD = 0.2;

/** A pool and a ladder. Ledges and walls need no marking, and `spawnHero` gives the hero the moves. */
export function addTraversal(game: Game): void {
  const { sim, scene, player } = game;
  const [from, [east, bank, north]] = POOL;
  const paint = new MeshLambertMaterial({
    color: WATER,
    transparent: true,
    opacity: 0.5,
    side: DoubleSide,
    depthWrite: false,
  });
  // A little into the banks, so that its sides do not flicker against them.
  const water = block(
    [from[0] - 0.1, from[1] - 0.1, from[2] - 0.1],
    [east + 0.1, bank - FREEBOARD, north + 0.1],
    paint,
  );
  water.castShadow = false;
  const ladder = createLadder(5.05).translateX(-2.2).translateZ(12.85);
  scene.add(water, ladder);
  addWater(sim, water);
  addLadder(sim, ladder);

  sim.addSystem('control', () => (game.hero.control.dash = player.input.pressed('dash')));
  sim.on('enteredWater', ({ entity, speed }) => {
    if (speed > 2) game.burst(entity.transform!.position.clone().setY(-FREEBOARD), 0xd8f3ff, 24);
  });
}
