import type { GUI } from 'lil-gui';
import type { Object3D } from 'three';
import type { Entity, Simulation } from '../index.js';
import { addOverlay, ALL_OVERLAYS, type Overlays } from './overlay.js';
import { addPanel } from './panel.js';
import { pauseOnTick, runFor } from './pause.js';

/** The options of `showDebug`. */
export interface DebugOptions {
  /** Where the overlays are drawn. */
  scene: Object3D;
  /** The entity that the panel describes. Default: the first character. */
  entity?: Entity;
  /** The overlays to turn off. */
  overlays?: Partial<Overlays>;
  /** False for overlays alone, or an element to hold the panel. Default: at the top right of the page, if there is one. */
  panel?: boolean | HTMLElement;
}

/** The overlays and the panel of one simulation. */
export class Debug {
  /** Which overlays are drawn. Assign to these at any time. */
  readonly overlays: Overlays;
  /** The panel, to which you can add controls of your own. */
  readonly gui: GUI | undefined;
  private readonly removers: (() => void)[];
  private selected: Entity | undefined;

  /** @internal */
  constructor(
    private readonly sim: Simulation,
    { scene, entity, overlays, panel = typeof document !== 'undefined', ...others }: DebugOptions,
  ) {
    if (!scene?.isObject3D) throw new TypeError('showDebug() has no scene to draw in. Give { scene }.');
    refuseUnknown('option', others, ['scene', 'entity', 'overlays', 'panel']);
    refuseUnknown('overlay', overlays ?? {}, Object.keys(ALL_OVERLAYS));
    this.overlays = { ...ALL_OVERLAYS, ...overlays };
    this.selected = entity;
    const shown = panel ? addPanel(sim, this, panel === true ? undefined : panel) : undefined;
    this.gui = shown?.gui;
    this.removers = [addOverlay(sim, scene, this.overlays, () => this.entity), () => shown?.dispose()];
  }

  /** The entity that the panel describes. Once it is removed, the first character takes its place. */
  get entity(): Entity | undefined {
    if (!this.selected || !this.sim.world.has(this.selected)) this.selected = this.candidates().at(0);
    return this.selected;
  }

  set entity(entity: Entity | undefined) {
    this.selected = entity;
  }

  /** Selects the next entity that has a controller or an animator. */
  selectNext(): void {
    const all = this.candidates();
    this.selected = all[(all.indexOf(this.entity!) + 1) % all.length];
  }

  /** Pauses, with everything drawn at the last tick and not between two. */
  pause(): void {
    pauseOnTick(this.sim);
  }

  /** Pauses, runs one tick, and draws everything at that tick. */
  step(): void {
    pauseOnTick(this.sim);
    runFor(this.sim, 1);
  }

  /** Takes the overlays and the panel away. It leaves `sim.paused` and `sim.timeScale` as they are. */
  dispose(): void {
    for (const remove of this.removers.splice(0)) remove();
  }

  private candidates(): Entity[] {
    const { entities } = this.sim.world;
    return [
      ...entities.filter(({ controller }) => controller),
      ...entities.filter(({ controller, animator }) => animator && !controller),
    ];
  }
}

function refuseUnknown(kind: string, given: object, known: string[]): void {
  const name = Object.keys(given).find((key) => !known.includes(key));
  if (name) throw new TypeError(`showDebug() has no ${kind} "${name}". It has: ${known.join(', ')}.`);
}

/**
 * Draws what the simulation sees, and opens a panel that shows what it is doing.
 *
 * @example
 * if (import.meta.env.DEV) (await import('surefoot/debug')).showDebug(sim, { scene });
 */
export function showDebug<E extends Entity>(sim: Simulation<E>, options: DebugOptions): Debug {
  if (typeof sim?.addSystem !== 'function') {
    throw new TypeError(
      'showDebug() needs a simulation first. Give the result of "await createSimulation()".',
    );
  }
  return new Debug(sim as unknown as Simulation, options ?? {});
}
