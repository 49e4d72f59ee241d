import { setText } from '../shared/dom.js';
import type { Game } from './game.js';

export function formatTime(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;
}

export function addHud(game: Game): void {
  const { sim, score } = game;
  sim.addSystem('frame', () => {
    setText('gems', `${score.gems} / ${score.allGems}`);
    setText('health', '♥'.repeat(Math.max(0, game.hero.fighter.health)));
    setText('time', formatTime(score.seconds));
  });
}
