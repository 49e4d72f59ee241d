import { Vector3 } from 'three';
import type { EventHooks, Saved } from '../../core/index.js';

/** For events that may wait for the next tick, and name an entity that may be gone by then, or an object. */
export function eventHooks<Details extends object>(): EventHooks<Details> {
  return {
    save: (details, refs) =>
      Object.fromEntries(
        Object.entries(details).map(([name, value]: [string, unknown]): [string, Saved] => {
          if (value instanceof Vector3) return [name, value.toArray()];
          if (typeof value === 'string') return [name, value];
          if (value) refs.keep(name, value);
          return [name, refs.entity(value as object | undefined)];
        }),
      ),
    load: (saved, refs) =>
      Object.fromEntries(
        Object.entries(saved).map(([name, value]): [string, unknown] => {
          if (Array.isArray(value)) return [name, new Vector3().fromArray(value as number[])];
          if (typeof value === 'string') return [name, value];
          return [name, refs.entity(value as number | null) ?? refs.kept(name)];
        }),
      ) as Details,
  };
}
