import { isSameSaved, type Saved } from '../../common/saved.js';
import type { SavedComponent } from '../../core/component-registry.js';
import type { Entity } from '../../core/components.js';
import type { Context } from '../../core/context.js';
import { copyPlain } from '../../snapshot/components.js';
import type { ReplicationOptions } from '../options.js';
import { blend } from '../plain.js';
import { loadRefs, type ServerIds } from '../refs.js';
import { stateOf } from '../sample.js';
import type { Track } from './track.js';

/** Gives one entity the registered components that the server's has. */
export class ComponentFollower {
  /** What each was last given. One that named an entity which was not here is marked, to be given again. */
  private readonly given = new Map<string, { shared: Saved | undefined; missing: number[] }>();

  constructor(
    private readonly context: Context,
    private readonly options: ReplicationOptions,
    private readonly entity: Entity,
  ) {}

  /** Has each be given afresh, as after a teleport, which ends some. With `removes`, the server's word ends any. */
  forget(removes = false): void {
    for (const { name, hooks } of this.context.components.saved) {
      const isShared =
        this.given.has(name) || (removes && hooks.share !== false && this.entity[name] !== undefined);
      if (isShared) this.given.set(name, { shared: undefined, missing: [] });
    }
  }

  /** With `isPredicted`, it leaves alone those that corrections bring. */
  update(track: Track, isPredicted: boolean, report: (error: unknown) => void): void {
    const { context, given } = this;
    const { components = {}, changedAt } = stateOf(track.from.sample!);
    const coming = stateOf(track.to.sample!).components;
    let found = 0;
    for (const component of context.components.saved) {
      const { name, hooks } = component;
      const shared = components[name] as Saved | undefined;
      if (shared !== undefined) found++;
      if (isPredicted && hooks.predicted !== false) given.delete(name);
      else if (shared === undefined) {
        if (given.delete(name)) context.world.removeComponent(this.entity, name);
      } else {
        const age =
          (Math.max(track.previousTime, track.time - 1) - (changedAt?.[name] ?? track.from.tick)) *
          context.clock.dt;
        try {
          this.give(
            component,
            hooks.smooth ? blend(shared, coming?.[name], track.share) : shared,
            Math.max(age, 0),
          );
        } catch (cause) {
          report(
            new Error(`The component "${name}" cannot be followed: ${(cause as Error).message}`, { cause }),
          );
        }
      }
    }
    if (found === Object.keys(components).length) return;
    for (const name in components)
      if (!context.components.saved.some((known) => known.name === name)) this.options.onUnknown?.(name);
  }

  private give({ name, hooks, watcher }: SavedComponent, shared: Saved, age: number): void {
    const { context, entity } = this;
    const { ids } = this.options;
    const last = this.given.get(name);
    if (last && isSameSaved(last.shared, shared) && !last.missing.some((id) => ids.entityOf(id))) return;
    const missing: number[] = [];
    this.given.set(name, { shared, missing });
    const watched: ServerIds = {
      idOf: (other) => ids.idOf(other),
      entityOf: (id) => ids.entityOf(id) ?? void missing.push(id),
    };
    const refs = loadRefs(context, watched, entity, name);
    if (hooks.follow) return hooks.follow(entity, copyPlain(shared), age, refs);
    const load = (): never => hooks.load!(copyPlain(shared), refs) as never;
    if (entity[name] === undefined) return void context.world.addComponent(entity, name, load());
    // As in a restore, `attach` runs again, but not on every tick of a smooth change.
    context.isRestoring = true;
    try {
      if (!hooks.smooth) watcher?.detach(entity);
      Object.assign(entity, { [name]: load() });
    } finally {
      context.components.sync(entity);
      context.isRestoring = false;
    }
  }
}
