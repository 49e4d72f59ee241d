import type { Game } from './game.js';

export const byId = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;

let hiding: number | undefined;

/** Shows a line in the middle of the screen. */
export function announce(text: string, seconds = 2.5): void {
  const banner = Object.assign(byId('banner'), { textContent: text, hidden: false });
  clearTimeout(hiding);
  if (seconds < Infinity) hiding = window.setTimeout(() => (banner.hidden = true), seconds * 1000);
}

export function formatTime(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;
}

export function addHud(game: Game): void {
  const { sim, score } = game;
  const write = (id: string, text: string): void => {
    if (byId(id).textContent !== text) byId(id).textContent = text;
  };
  sim.addSystem('frame', () => {
    write('gems', `${score.gems} / ${score.allGems}`);
    write('health', '♥'.repeat(Math.max(0, game.hero.fighter.health)));
    write('time', formatTime(score.seconds));
  });
  announce('Gather the gems, then reach the gold gate.', 5);
}
