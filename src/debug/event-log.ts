import type { Entity, Simulation, SimulationEvents } from '../index.js';

type Logged = Exclude<keyof SimulationEvents, 'error'>;

const MOST_LINES = 8;

const speed = (event: { speed: number }): string => `${event.speed.toFixed(1)} m/s`;
const nothing = (): string => '';
const marker = ({ name, clip }: SimulationEvents['windowEnd' | 'clipEvent']): string =>
  `${clip.name}: ${name}`;

// A handler for `error` would keep errors from the console, so there is none.
const DETAILS: { [Type in Logged]?: (event: SimulationEvents[Type]) => string } = {
  landed: speed,
  jumped: speed,
  hit: speed,
  leftGround: nothing,
  crushed: nothing,
  sensorEnter: nothing,
  sensorExit: nothing,
  clipEvent: marker,
  windowStart: marker,
  windowEnd: marker,
  footstep: ({ foot }) => foot,
  actionEnd: ({ action, outcome }) => `${action.clip.name}: ${outcome}`,
  stateChange: ({ from, to }) => `${from} → ${to}`,
};

/** The latest events of each entity, newest first. */
export class EventLog {
  private readonly logs = new WeakMap<Entity, { tick: number; type: Logged; details: string }[]>();
  private readonly removers: (() => void)[];

  constructor(sim: Simulation) {
    const listen = <Type extends Logged>(type: Type): (() => void) =>
      sim.on(type, (event) => {
        const log = this.logs.get(event.entity) ?? [];
        // A run of footsteps takes one line, or it would push everything else out.
        const older = log.slice(type === 'footstep' && log[0]?.type === type ? 1 : 0, MOST_LINES - 1);
        this.logs.set(event.entity, [{ tick: sim.tick, type, details: DETAILS[type]!(event) }, ...older]);
      });
    this.removers = (Object.keys(DETAILS) as Logged[]).map(listen);
  }

  rows(entity: Entity): [string, string][] {
    return (this.logs.get(entity) ?? []).map(({ tick, type, details }) => [`${tick} ${type}`, details]);
  }

  dispose(): void {
    for (const remove of this.removers) remove();
  }
}
