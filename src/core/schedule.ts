import { unknownName } from '../common/unknown-name.js';
import { Listeners } from '../common/listeners.js';
import type { Capsule, Entity } from './components.js';
import type { Context } from './context.js';

/** In the order in which they run. */
export const STAGES = [
  'control',
  'animation',
  'rootMotion',
  'beforePhysics',
  'afterPhysics',
  'frame',
] as const;

/**
 * When a system runs. On each tick, in order:
 * - `control`: first of all. Write `control` here.
 * - `animation`: once graph parameters are fed, before animators advance.
 * - `rootMotion`: once `controller.rootMotion` is filled in. Change or supply it here.
 * - `beforePhysics`: once velocities are decided, before Rapier steps. Move platforms here.
 * - `afterPhysics`: once characters have moved, before events are delivered.
 *
 * `frame` runs once a frame, after objects are placed and posed. Move cameras here.
 */
export type Stage = (typeof STAGES)[number];

/** The one character that `stepCharacter` runs the predicted systems on, or undefined in a whole tick. */
export type Alone = (Entity & Capsule) | undefined;

export interface System {
  readonly name: string;
  readonly predicted?: boolean;
  /** The system that it was placed after. */
  readonly after?: string;
  /** Whether it has nothing to work on. */
  isIdle?(): boolean;
  /** `dt` is the length of the tick, or of the frame, in seconds. */
  run(context: Context, dt: number, alone: Alone): void;
}

/** Stands for the systems of `sim.addSystem` among a stage's built-in ones. */
export const GAME_SYSTEMS = null;

export type BuiltInSystems = Readonly<Record<Stage, readonly (System | typeof GAME_SYSTEMS)[]>>;

export type Profiler = (system: string, milliseconds: number) => void;

const gameSlotOf = (stage: Stage): string => `stage: ${stage}`;

export function checkStage(stage: Stage): void {
  if (!STAGES.includes(stage)) throw new TypeError(unknownName('The schedule', 'stage', stage, STAGES));
}

/** Every system of a simulation, in the order in which they run. */
export class Schedule {
  /** Each list is replaced, never changed, so that a system can add or remove one while it runs. */
  private readonly stages = {} as Record<Stage, readonly System[]>;
  private readonly gameSystems = {} as Record<Stage, Listeners<(dt: number) => void>>;

  constructor(builtIn: BuiltInSystems) {
    for (const stage of STAGES) {
      const listeners = (this.gameSystems[stage] = new Listeners());
      const slot: System = { name: gameSlotOf(stage), run: (context, dt) => runEach(listeners, context, dt) };
      this.stages[stage] = builtIn[stage].map((system) => system ?? slot);
    }
  }

  /** Returns its remover. */
  addGameSystem(stage: Stage, run: (dt: number) => void): () => void {
    return this.gameSystems[stage].add(run);
  }

  /** Systems that ask for the same place run in the order in which they were added. Returns its remover. */
  add(stage: Stage, system: System, before = gameSlotOf(stage)): () => void {
    const { name, after } = system;
    if (STAGES.some((other) => this.stages[other].some((known) => known.name === name)))
      throw new Error(`There is already a system called "${name}". Give this one another name.`);
    const list = this.stages[stage];
    const names = list.map((known) => known.name);
    let place = names.indexOf(after ?? before);
    if (place < 0) throw new Error(unknownName(`The stage "${stage}"`, 'system', after ?? before, names));
    if (after !== undefined) {
      const leaders = [after];
      while (leaders.includes(list[++place]?.after ?? '')) leaders.push(list[place].name);
    }
    this.stages[stage] = list.toSpliced(place, 0, system);
    return () => void (this.stages[stage] = this.stages[stage].filter((other) => other !== system));
  }

  run(stage: Stage, context: Context, dt: number, alone: Alone, profiler: Profiler | undefined): void {
    const systems = this.stages[stage];
    for (let index = 0; index < systems.length && !context.isDisposed; index++) {
      const system = systems[index];
      if ((alone && !system.predicted) || system.isIdle?.()) continue;
      const start = profiler ? performance.now() : 0;
      system.run(context, dt, alone);
      profiler?.(system.name, performance.now() - start);
    }
  }

  clear(): void {
    for (const stage of STAGES) this.gameSystems[stage].clear();
  }
}

function runEach({ entries }: Listeners<(dt: number) => void>, context: Context, dt: number): void {
  for (let index = 0; index < entries.length; index++) {
    try {
      entries[index].listener?.(dt);
    } catch (error) {
      context.report(error);
    }
  }
}
