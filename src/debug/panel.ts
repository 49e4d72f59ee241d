import { GUI } from 'lil-gui';
import type { Entity, Simulation } from '../index.js';
import { Costs } from './costs.js';
import { EventLog } from './event-log.js';
import type { Overlays } from './overlay.js';
import { addReadout, type Row } from './readout.js';

/** What the panel shows and works. */
export interface Inspected {
  readonly overlays: Overlays;
  entity: Entity | undefined;
  pause(): void;
  step(): void;
  selectNext(): void;
}

/** In seconds. Numbers that change faster cannot be read. */
const REFRESH_INTERVAL = 0.1;
/** In pixels. On a narrower screen an open panel would hide the game. */
const NARROW = 700;

const show = (value: unknown): string => (typeof value === 'number' ? value.toFixed(2) : String(value));
const rowsOf = (values: object = {}): Row[] =>
  Object.entries(values).map(([name, value]) => [name, show(value)]);

function describeCharacter({ character, object3d, controller, transform }: Entity): Row[] {
  const name: Row = ['name', object3d?.name || (character?.name ?? 'unnamed')];
  if (!controller || !transform) return [name];
  const slope = (controller.ground.normal.angleTo(controller.up) * 180) / Math.PI;
  return [
    name,
    ['position', transform.position.toArray().map(show).join(', ')],
    ['speed', `${show(controller.velocity.length())} m/s of ${show(controller.requestedSpeed)}`],
    ['ground', controller.grounded ? `${slope.toFixed(0)}°` : 'none'],
  ];
}

function describeWeights({ animator }: Entity): Row[] {
  return (animator?.playing ?? []).map(({ clip, time, influence }) => [
    clip.name,
    `${show(time)} s · ${(influence * 100).toFixed(0)}%`,
    influence,
  ]);
}

/** Builds the panel, and keeps it up to date on every frame. */
export function addPanel(
  sim: Simulation,
  debug: Inspected,
  container: HTMLElement | undefined,
): { gui: GUI; dispose: () => void } {
  const gui = new GUI({ title: 'surefoot', width: 270, container }).open(innerWidth >= NARROW);
  // lil-gui keeps keys to itself, so a box that was just ticked would leave the game deaf.
  gui.domElement.addEventListener('pointerup', () =>
    // Later, since a click on a label has yet to focus its box.
    setTimeout(() => gui.domElement.querySelector<HTMLElement>(':is(button, [type=checkbox]):focus')?.blur()),
  );
  gui
    .add(sim, 'paused')
    .name('Pause')
    .onChange((paused: boolean) => paused && debug.pause());
  gui.add(debug, 'step').name('Step one tick');
  gui.add(sim, 'timeScale', 0.05, 2, 0.05).name('Time scale');
  gui.add(debug, 'selectNext').name('Next character');
  const overlays = gui.addFolder('Overlays').close();
  for (const name of Object.keys(debug.overlays) as (keyof Overlays)[]) overlays.add(debug.overlays, name);

  const log = new EventLog(sim);
  const costs = new Costs(sim);
  const selected = (read: (entity: Entity) => Row[]) => () => (debug.entity ? read(debug.entity) : []);
  const readouts = [
    addReadout(gui, 'Character', selected(describeCharacter)),
    addReadout(
      gui,
      'States',
      selected(({ animator }) => rowsOf(animator?.inspect().states)),
    ),
    addReadout(gui, 'Weights', selected(describeWeights)),
    addReadout(
      gui,
      'Parameters',
      selected(({ animator }) => rowsOf(animator?.inspect().parameters)),
    ),
    addReadout(
      gui,
      'Events',
      selected((entity) => log.rows(entity)),
    ),
    addReadout(gui, 'Cost of each system', () => costs.rows()),
  ];

  let wait = 0;
  const stop = sim.addSystem('frame', (seconds) => {
    wait -= seconds;
    if (wait > 0 && !sim.paused) return;
    wait = REFRESH_INTERVAL;
    for (const refresh of readouts) refresh();
    for (const control of [...gui.controllers, ...overlays.controllers]) control.updateDisplay();
  });
  const dispose = (): void => {
    stop();
    log.dispose();
    costs.dispose();
    gui.destroy();
  };
  return { gui, dispose };
}
