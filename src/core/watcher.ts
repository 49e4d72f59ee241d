import type { Query } from 'miniplex';

type Release = (() => void) | void;

interface Binding<E> {
  readonly entity: E;
  /** What it had for each of the watched components. */
  readonly values: readonly unknown[];
  release: Release;
}

/**
 * Calls `attach` for each entity that is in a query or joins it, and the function that it returns when the entity
 * leaves. miniplex raises no event when a component is replaced, so `sync` looks for that.
 */
export class Watcher<E extends object> {
  private readonly bindings = new Map<E, Binding<E>>();
  private subscriptions: (() => void)[] = [];
  /** Every binding's values in the query's order, which is quicker to go through. Empty once a binding has changed. */
  private readonly checked: unknown[] = [];

  constructor(
    private readonly query: Query<E>,
    private readonly watched: readonly (keyof E)[],
    private readonly attach: (entity: E) => Release,
    private readonly report: (error: unknown) => void,
  ) {}

  start(): void {
    const { query } = this;
    this.subscriptions = [
      query.onEntityAdded.subscribe((entity) => this.add(entity)),
      query.onEntityRemoved.subscribe((entity) => this.detach(entity)),
    ];
    for (const entity of [...query.entities]) this.add(entity);
  }

  /** Attaches afresh every entity that has had a watched component replaced. */
  sync(): void {
    if (this.isUnchanged()) return;
    this.bindings.forEach(this.check);
    const { checked } = this;
    checked.length = 0;
    for (const entity of this.query.entities) checked.push(...(this.bindings.get(entity)?.values ?? []));
  }

  /** As `sync`, for one entity, which it also attaches again after `detach`. */
  syncEntity(entity: E): void {
    const binding = this.bindings.get(entity);
    if (binding) this.check(binding);
    else if (this.query.has(entity)) this.add(entity);
  }

  detach(entity: E): void {
    const binding = this.bindings.get(entity);
    this.bindings.delete(entity);
    this.checked.length = 0;
    try {
      binding?.release?.();
    } catch (error) {
      this.report(error);
    }
  }

  stop(): void {
    for (const unsubscribe of this.subscriptions) unsubscribe();
    for (const entity of [...this.bindings.keys()]) this.detach(entity);
  }

  private isUnchanged(): boolean {
    const { checked, watched } = this;
    const { entities } = this.query;
    if (checked.length !== entities.length * watched.length) return false;
    for (let slot = 0; slot < watched.length; slot++) {
      const name = watched[slot];
      for (let index = 0; index < entities.length; index++)
        if (entities[index][name] !== checked[index * watched.length + slot]) return false;
    }
    return true;
  }

  private add(entity: E): void {
    if (this.bindings.has(entity)) return;
    const values = this.watched.map((name) => entity[name]);
    const binding: Binding<E> = { entity, values, release: undefined };
    this.bindings.set(entity, binding);
    this.checked.length = 0;
    // `world.update(entity, { name: undefined })` leaves it in no query, but a plain assignment does not.
    if (values.includes(undefined as never)) return;
    // A throw from here would leave the entity half indexed.
    try {
      const release = this.attach(entity);
      if (typeof release !== 'function') return;
      if (this.bindings.get(entity) === binding) binding.release = release;
      else release();
    } catch (error) {
      this.report(error);
    }
  }

  private readonly check = ({ entity, values }: Binding<E>): void => {
    const { watched } = this;
    for (let index = 0; index < watched.length; index++) {
      if (Object.is(entity[watched[index]], values[index])) continue;
      this.detach(entity);
      return this.add(entity);
    }
  };
}
