import type { Query, World } from 'miniplex';
import { describe } from '../common/checks.js';
import { checkOptionNames } from '../common/unknown-name.js';
import { CORE_COMPONENTS, type Entity } from './components.js';
import type { Ids } from './ids.js';
import type { ComponentHooks } from './plugin.js';
import { Watcher } from './watcher.js';

const HOOK_NAMES = ['with', 'attach', 'save', 'load', 'predicted', 'persistent', 'share', 'follow', 'smooth'];

/** A plug-in's component that is saved. */
export interface SavedComponent {
  readonly name: keyof Entity;
  readonly hooks: ComponentHooks<unknown>;
  readonly watcher: Watcher<Entity> | undefined;
}

/** Ties what hangs on components to their lives, and knows which are saved. */
export class ComponentRegistry {
  /** By name, so that saved bytes do not depend on the order of plug-ins. */
  saved: readonly SavedComponent[] = [];
  private readonly names = new Set<string>(CORE_COMPONENTS);
  private readonly watchers: Watcher<Entity>[] = [];
  private readonly deferred: (() => void)[] = [];

  constructor(
    private readonly world: World<Entity>,
    private readonly ids: Ids,
    private readonly report: (error: unknown) => void,
  ) {}

  register(given: string, hooks: ComponentHooks<unknown>): void {
    if (typeof given !== 'string' || this.names.has(given))
      throw new Error(`The component name ${describe(given)} is taken, or is no string. Give another.`);
    checkOptionNames(`The component "${given}"`, hooks, HOOK_NAMES);
    if (!hooks.save !== !hooks.load)
      throw new TypeError(`The component "${given}" has only one of save and load. Give both.`);
    this.names.add(given);
    const name = given as keyof Entity;
    if (hooks.save) this.ids.watch(this.world.with(name).connect());
    const needs = [name, ...(hooks.with ?? [])];
    const watcher =
      hooks.attach &&
      this.watch(this.world.with(...needs).connect() as Query<Entity>, needs, (entity) =>
        hooks.attach!(entity, entity[name]),
      );
    if (hooks.save)
      this.saved = [...this.saved, { name, hooks, watcher }].sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** See `Watcher`. They are synced in the order in which they were made. */
  watch<E extends Entity>(
    query: Query<E>,
    watched: readonly (keyof Entity)[],
    attach: (entity: E) => (() => void) | void,
  ): Watcher<Entity> {
    const watcher = new Watcher(query, watched, attach, this.report) as unknown as Watcher<Entity>;
    this.watchers.push(watcher);
    watcher.start();
    return watcher;
  }

  /** Runs `work` at the end of the next `sync`, when no removal is half done. */
  defer(work: () => void): void {
    this.deferred.push(work);
  }

  /** Catches up with components that were replaced, on one entity or on all. */
  sync(entity?: Entity): void {
    const { watchers, deferred } = this;
    for (let index = 0; index < watchers.length; index++) {
      if (entity) watchers[index].syncEntity(entity);
      else watchers[index].sync();
    }
    while (deferred.length > 0) deferred.shift()!();
  }

  /** Plug-ins go first, since what they made hangs on the core's components. */
  dispose(): void {
    for (const watcher of this.watchers.splice(0).reverse()) watcher.stop();
    this.deferred.length = 0;
  }
}
