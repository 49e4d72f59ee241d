import { Vector3 } from 'three';
import {
  loadFields,
  saveFields,
  type Capsule,
  type Entity,
  type SavedFields,
  type SaveKind,
} from '../index.js';
import type { MoveTo } from '../traversal/index.js';
import { Crossing } from './doorways.js';

const SAVED_GOAL = ['navmesh', 'goal', 'tolerance'];
const SAVED = [
  'untilPlan',
  'turn',
  'waited',
  'waitAt',
  'delayed',
  'stalled',
  'wasBlocked',
  'rank',
  'best',
  'velocity',
];
const SAVED_CROSSING = ['doorway', 'width', 'isInside', 'entry', 'inward', 'direction'];

export type Walker = Entity & Capsule & { navmeshRoute: Route };

/** All that a character on a navmesh remembers, beside its `moveTo`. Places are in the navmesh's space. */
export class Route {
  /** The name of its navmesh. */
  navmesh = '';
  /** The route ends with this. */
  move: MoveTo | undefined;
  readonly goal = new Vector3();
  /** That of its move, in metres, or 0 for the default. */
  tolerance = 0;
  /** Seconds until it plans again. */
  untilPlan = 0;
  /** The next doorway on its way. */
  readonly crossing = new Crossing();
  /** Whether it is still far from that, stands aside for those who come the other way, or has the right of way. */
  turn: 'far' | 'waiting' | 'going' = 'far';
  /** How long it has stood aside, in seconds, and where. */
  waited = 0;
  readonly waitAt = new Vector3();
  /** Seconds since it last got well nearer, and how far it then had to go, in metres. −1 before the first tick. */
  delayed = 0;
  best = -1;
  /** How long it has hardly moved, in seconds. This drains away as it moves again. */
  stalled = 0;
  /** Whether it has stalled on this walk, so that it plans round those who stand in its way. */
  wasBlocked = false;
  /** Its place in Detour's crowd on this tick, or −1. */
  slot = -1;
  /** How far it is from its doorway, in metres, or less than 0 beyond the entry. The nearest goes first. */
  rank = 0;
  /** The velocity that it last asked for, in m/s. */
  readonly velocity = new Vector3();

  /** A saved game keeps only the goal, since the level may have changed. */
  save(kind: SaveKind): SavedFields {
    if (kind === 'game') return saveFields(this, SAVED_GOAL);
    return {
      ...saveFields(this, [...SAVED_GOAL, ...SAVED]),
      crossing: saveFields(this.crossing, SAVED_CROSSING),
    };
  }

  load(saved: SavedFields, move: MoveTo | undefined): this {
    this.move = move;
    loadFields(this, SAVED_GOAL, saved);
    if (!saved.crossing) return this;
    loadFields(this, SAVED, saved);
    loadFields(this.crossing, SAVED_CROSSING, saved.crossing as SavedFields);
    return this;
  }
}
