import { describe } from '../common/checks.js';
import type { Saved, SavedFields } from '../common/saved.js';
import type { SavedComponent } from '../core/component-registry.js';
import type { Entity } from '../core/components.js';
import type { Context } from '../core/context.js';
import type { SaveKind } from '../core/refs.js';
import { printable } from '../common/printable.js';
import type { LoadRefsOf, SaveRefsOf } from './component-refs.js';

type Components = Record<string, unknown>;

/** The registered components that go into this kind of save. */
export function componentsIn(kind: SaveKind, { components }: Context): readonly SavedComponent[] {
  if (kind === 'snapshot') return components.saved;
  return components.saved.filter(
    ({ hooks }) => (kind === 'game' ? hooks.persistent : hooks.predicted) ?? true,
  );
}

/** A copy without the members that are undefined. What is not plain data would be lost, so it throws. */
export function copyPlain(value: unknown): Saved {
  if (['number', 'string', 'boolean'].includes(typeof value) || value === null) return value as Saved;
  if (Array.isArray(value)) return value.map(copyPlain);
  if (typeof value !== 'object' || ![Object.prototype, null].includes(Object.getPrototypeOf(value) as null)) {
    const what = typeof value === 'object' ? `a ${value.constructor.name}` : describe(value);
    throw new TypeError(`it holds ${what}. Give only numbers, strings, flags, lists and plain objects.`);
  }
  const copy: Record<string, Saved> = {};
  for (const [name, member] of Object.entries(value))
    if (member !== undefined) copy[name] = copyPlain(member);
  return copy;
}

function naming<Result>(name: string, verb: string, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    throw new Error(`The component "${name}" cannot be ${verb}: ${(cause as Error).message}`, { cause });
  }
}

export function saveComponents(
  components: readonly SavedComponent[],
  entity: Entity,
  id: number,
  refsOf: SaveRefsOf,
): SavedFields {
  const saved: Record<string, Saved> = {};
  for (const { name, hooks } of components) {
    const value = entity[name];
    if (value === undefined) continue;
    const refs = refsOf(entity, `${name} ${id}`);
    naming(name, 'saved', () => {
      const data = hooks.save!(value, refs);
      if (data !== undefined) saved[name] = copyPlain(data);
    });
    if (typeof value === 'object' && value !== null) refs.keep('', value);
  }
  return saved;
}

/** Throws if any saved component has no plug-in here to load it. */
export function checkComponents(components: readonly SavedComponent[], saved: SavedFields): void {
  const unknown = Object.keys(saved).find((name) => !components.some((known) => known.name === name));
  if (unknown === undefined) return;
  throw new Error(
    `What was saved has a component "${printable(unknown)}", which nothing here loads. Install its plug-in first.`,
  );
}

export function hasAny(components: readonly SavedComponent[], entity: Entity, saved: SavedFields): boolean {
  return components.some(({ name }) => entity[name] !== undefined || name in saved);
}

/** Runs their clean-ups. Call it while the state that they were made in is still there. */
export function detachComponents(components: readonly SavedComponent[], entity: Entity): void {
  for (const { watcher } of components) watcher?.detach(entity);
}

/** Writes the values, and tells nobody. Follow it with `world.reindex` and `components.sync`. */
export function loadComponents(
  components: readonly SavedComponent[],
  entity: Entity,
  id: number,
  saved: SavedFields,
  refsOf: LoadRefsOf,
): void {
  for (const { name, hooks } of components) {
    if (!(name in saved)) delete entity[name];
    else {
      const load = (): unknown =>
        hooks.load!(copyPlain(saved[name]), refsOf(entity, `${name} ${id}`, entity[name]));
      (entity as Components)[name] = naming(name, 'loaded', load);
    }
  }
}
