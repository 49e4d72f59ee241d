import type { Query } from 'miniplex';
import { Listeners } from '../common/listeners.js';
import { loadFields, saveFields, type SavedFields } from '../common/saved.js';
import type { Clock } from './clock.js';
import type { Entity } from './components.js';

const SAVED = { last: 'last', lastOfSetUp: 'lastOfSetUp' };

/** Numbers the entities that have a capsule, an animator, a body to follow or a saved component, from 1, as they arrive. */
export class Ids {
  /** The last id that was given out before the first tick. */
  lastOfSetUp = 0;
  /** Told of each entity that is given an id. */
  readonly arrivals = new Listeners<(entity: Entity) => void>();
  private last = 0;
  private readonly queries: Query<Entity>[] = [];
  private readonly subscriptions: (() => void)[] = [];
  private readonly entities = new Map<number, Entity>();
  private readonly ids = new WeakMap<Entity, number>();

  constructor(private readonly clock: Clock) {}

  /** Undefined once it is removed. */
  of(entity: Entity): number | undefined {
    const id = this.ids.get(entity);
    return this.entities.get(id!) === entity ? id : undefined;
  }

  /** The id that it has, or had last. */
  lastOf(entity: Entity): number | undefined {
    return this.ids.get(entity);
  }

  entity(id: number): Entity | undefined {
    return this.entities.get(id);
  }

  /** Lowest id first. */
  list(): [number, Entity][] {
    return [...this.entities].sort(([a], [b]) => a - b);
  }

  assign(entity: Entity, id: number): void {
    this.entities.set(id, entity);
    this.ids.set(entity, id);
    for (const { listener } of this.arrivals.entries) listener?.(entity);
  }

  /** For one that is removed, and has had another id since. */
  recall(entity: Entity, id: number): void {
    if (this.of(entity) === undefined) this.ids.set(entity, id);
  }

  save(): SavedFields {
    return saveFields(this, SAVED);
  }

  load(saved: SavedFields): void {
    loadFields(this, SAVED, saved);
  }

  /** Gives an id to whatever is in this query, for as long as it is in any that is watched. */
  watch<E extends Entity>(query: Query<E>): void {
    this.queries.push(query as unknown as Query<Entity>);
    query.entities.forEach(this.arrive);
    this.subscriptions.push(
      query.onEntityAdded.subscribe(this.arrive),
      query.onEntityRemoved.subscribe(this.leave),
    );
  }

  dispose(): void {
    for (const unsubscribe of this.subscriptions) unsubscribe();
    this.entities.clear();
  }

  private readonly arrive = (entity: Entity): void => {
    if (this.of(entity) !== undefined) return;
    this.assign(entity, ++this.last);
    if (this.clock.ticks === 0) this.lastOfSetUp = this.last;
  };

  private readonly leave = (entity: Entity): void => {
    // It is still in the query that it is leaving.
    if (this.queries.filter((query) => query.has(entity)).length === 1)
      this.entities.delete(this.of(entity)!);
  };
}
