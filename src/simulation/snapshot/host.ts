import type { Clock } from '../clock.js';
import type { Levels } from '../level/levels.js';
import type { AnySimulation } from '../moves/subject.js';
import type { Context } from '../schedule.js';
import type { Roster } from './roster.js';

/** The insides of the simulation that is saved or restored. */
export interface Host {
  readonly sim: AnySimulation;
  readonly context: Context;
  readonly clock: Clock;
  readonly levels: Levels;
  readonly roster: Roster;
}
