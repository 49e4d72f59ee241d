import type { Navmesh } from 'surefoot/navigation';
import type { ViewMode } from 'surefoot/player';
import { byId } from '../shared/dom.js';
import type { Game } from './game.js';

/** V, or the list in the menu, switches between the views. The camera blends, and the controls change with it. */
export function addViews({ sim, player }: Game, navmesh: Navmesh): void {
  const { view, input } = player;
  const list = byId<HTMLSelectElement>('view');
  view.modes.firstPerson.fov = 75;
  view.modes.topDown.yaw = 0;
  player.settings.navmesh = navmesh;

  function show(): void {
    // The plane is the one of the level's two that is nearest to the way that the player is looking.
    const quarterTurns = Math.round(view.settings.yaw / (Math.PI / 2));
    if (list.value === 'sideView') view.modes.sideView.yaw = (quarterTurns * Math.PI) / 2;
    view.mode = list.value as ViewMode;
  }
  list.addEventListener('change', show);
  sim.addSystem('control', () => {
    if (!input.pressed('view')) return;
    list.selectedIndex = (list.selectedIndex + 1) % list.length;
    show();
  });
}
