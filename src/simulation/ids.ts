import { loadFields, saveFields, type SavedFields } from '../common/saved.js';
import type { Clock } from './clock.js';
import type { Entity } from './components.js';
import type { Queries } from './queries.js';

const SAVED = ['last', 'lastOfSetUp'];

/** Numbers the entities that have a capsule, an animator or a body to follow, from 1, as they arrive. */
export class Ids {
  /** The last id that was given out before the first tick. */
  lastOfSetUp = 0;
  private last = 0;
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

  /** Returns what stops it. */
  watch({ controlled, animated, followers }: Queries): () => void {
    const queries = [controlled, animated, followers];
    const arrive = (entity: Entity): void => {
      if (this.of(entity) !== undefined) return;
      this.assign(entity, ++this.last);
      if (this.clock.ticks === 0) this.lastOfSetUp = this.last;
    };
    const leave = (entity: Entity): void => {
      // It is still in the query that it is leaving.
      if (queries.filter((query) => query.has(entity)).length === 1) this.entities.delete(this.of(entity)!);
    };
    const stops = queries.flatMap((query) => {
      query.entities.forEach(arrive);
      return [query.onEntityAdded.subscribe(arrive), query.onEntityRemoved.subscribe(leave)];
    });
    return () => {
      stops.forEach((stop) => stop());
      this.entities.clear();
    };
  }
}
