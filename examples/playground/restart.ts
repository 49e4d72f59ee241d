import { announce } from '../shared/banner.js';
import { byId } from '../shared/dom.js';
import type { Game } from './game.js';

/** Starts a new game without loading the page again, so the player keeps the character and the options. */
export function addRestarting({ sim, player, score, onRestart }: Game): void {
  const start = (): void => announce('Gather the gems, then reach the gold gate.', 5);
  const restart = (): void => {
    Object.assign(score, { gems: 0, seconds: 0, won: false });
    for (const reset of onRestart) reset();
    start();
  };
  byId('restart').onclick = byId('again').onclick = restart;
  sim.addSystem('control', () => score.won && player.input.pressed('again') && restart());
  sim.addSystem('frame', () => (byId('again').hidden = !score.won));
  start();
}
