import { isSameSaved, type Saved } from '../../common/saved.js';
import type { SavedComponent } from '../../core/component-registry.js';
import type { Entity } from '../../core/components.js';
import type { Context } from '../../core/context.js';
import { copyPlain } from '../../snapshot/components.js';
import type { ReplicationOptions } from '../options.js';
import { coarsen, unlessEmpty } from '../plain.js';
import { saveRefs } from '../refs.js';
import type { SharedState } from '../sample.js';

const wantsAge = ({ hooks }: SavedComponent): boolean => (hooks.follow?.length ?? 0) >= 3 && !hooks.smooth;

/** What one entity's registered components share. */
export class ComponentLog {
  private readonly values = new Map<string, Saved>();
  private readonly changedAt = new Map<string, number>();

  constructor(
    private readonly context: Context,
    private readonly options: ReplicationOptions,
    private readonly entity: Entity,
  ) {}

  /** Call at the end of every tick. Only a component whose `follow` takes an age is worth asking so often. */
  update(tick: number): void {
    for (const component of this.context.components.saved)
      if (wantsAge(component) && this.refresh(component)) this.changedAt.set(component.name, tick);
  }

  read(): Pick<SharedState, 'components' | 'changedAt'> {
    for (const component of this.context.components.saved) if (!wantsAge(component)) this.refresh(component);
    const changedAt = [...this.changedAt].filter(([name]) => this.values.has(name));
    return {
      components: Object.fromEntries(this.values),
      changedAt: unlessEmpty(Object.fromEntries(changedAt)),
    };
  }

  /** Returns whether it has changed. */
  private refresh(component: SavedComponent): boolean {
    const shared = this.share(component);
    if (isSameSaved(shared, this.values.get(component.name))) return false;
    if (shared === undefined) this.values.delete(component.name);
    else this.values.set(component.name, shared);
    return true;
  }

  private share({ name, hooks }: SavedComponent): Saved | undefined {
    const { entity, options } = this;
    const value = entity[name];
    if (value === undefined || hooks.share === false || options.serverOnly?.includes(name)) return undefined;
    try {
      const refs = saveRefs(options.ids, entity, name);
      const shared = hooks.share ? hooks.share(value, refs) : hooks.save!(value, refs);
      if (shared === undefined) return undefined;
      return hooks.smooth ? coarsen(copyPlain(shared)) : copyPlain(shared);
    } catch (cause) {
      throw new Error(`The component "${name}" cannot be sent: ${(cause as Error).message}`, { cause });
    }
  }
}
