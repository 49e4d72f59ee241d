// What a server says of an entity. These names and places are part of the network protocol.
// They are types and not interfaces, so that they count as `SavedFields`.
import type { Saved, SavedFields } from '../common/saved.js';

/** An entity as others see it at one tick. One that has not changed is the same object as before. */
export interface Sample {
  /** Whole numbers: where it is, and how it moves. Those that change most often come first. */
  readonly motion: readonly number[];
  /** All that changes less often. */
  readonly state: SavedFields;
}

export type EntityKind = 'character' | 'prop' | 'animated' | 'data';

/** At `tick`, an action had covered `travel` seconds of its clip, and was playing at `speed`. */
export type SharedClock = [tick: number, travel: number, speed: number];

export type SharedAction = [
  clip: string,
  options: SavedFields,
  startedAt: number,
  clock: SharedClock,
  weight: number,
  seek: [tick: number, travel: number, time: number] | null,
  stop: [tick: number, travel: number, fade: number] | null,
];

/** `exit` is the index of the transition among those out of `from`, or -1 if the machine was restarted. */
export type SharedTransition = [state: number, tick: number, from: number, exit: number];

/** Its last few changes of state, in no order. Several may fall between two updates that arrive. */
export type SharedMachine = SharedTransition[];

export type SharedEvent = [type: string, tick: number, details: SavedFields];

export type SharedAnimation = {
  /** Left out for the asset's own graph. */
  graph?: SavedFields | null;
  timeScale?: number;
  weights?: Record<string, number>;
  parameters?: Record<string, number | boolean>;
  /** By each machine's place in the graph. */
  machines?: Record<number, SharedMachine>;
  /** By a count of those that have started. */
  actions?: Record<number, SharedAction>;
};

/** A collider of a prop: its shape's name and sizes, then its place on the body, its groups and its mass. */
export type SharedCollider = [shape: string, sizes: number[], place: number[], groups: number, mass: number];

/** What is as a new entity has it is left out. */
export type SharedState = SharedAnimation & {
  kind: EntityKind;
  /** Tells it from an earlier entity of the same id, which a restore on the server can bring about. */
  life: number;
  /** Its name in `characters`. */
  asset?: string;
  saveKey?: string;
  /** Its place among those of its kind that the set-up made. */
  rank?: number;
  name?: string;
  colliders?: SharedCollider[];
  /** A prop that is dynamic and has no joint, so that a client can work out how a push moves it. */
  loose?: true;
  settings?: SavedFields;
  look?: SavedFields;
  mover?: string;
  events?: Record<number, SharedEvent>;
  components?: Record<string, Saved>;
  /** The tick of the last change, for the components that ask their age. */
  changedAt?: Record<string, number>;
};

export const stateOf = ({ state }: Sample): SharedState => state as SharedState;

/** Seconds for which a sample goes on telling of an event or of an action's end, so that no lost update hides it. */
export const REMEMBERED = 2;
