import type { Debug } from 'surefoot/debug';
import { announce } from '../shared/banner.js';
import { byId } from '../shared/dom.js';
import type { Game } from './game.js';

function onSwitch(id: string, handler: (isOn: boolean) => unknown): void {
  const box = byId<HTMLInputElement>(id);
  box.addEventListener('change', () => handler(box.checked));
}

export function addMenu(game: Game): void {
  const { sim, scene, player } = game;
  byId<HTMLDetailsElement>('menu').open = innerWidth > 900 && innerHeight > 500;
  onSwitch('pointer-lock', (isOn) => (player.input.settings.pointerLock = isOn));
  onSwitch('strafe', (isOn) => (player.settings.facing = isOn ? 'camera' : 'movement'));

  onSwitch('root-motion', (isOn) => {
    for (const { controller } of sim.world.with('controller')) controller.settings.rootMotion = isOn;
    announce(isOn ? 'Clips move the capsule.' : 'Input moves the capsule: try a roll or a punch.');
  });

  // Imported on demand, so that players never download it.
  let debug: Debug | undefined;
  onSwitch('debug', async () => {
    const { showDebug } = await import('surefoot/debug');
    debug?.dispose();
    if (byId<HTMLInputElement>('debug').checked) debug = showDebug(sim, { scene, entity: game.hero });
    else Object.assign(sim, { paused: false, timeScale: 1 });
  });
}
