import type { Entity } from '../../core/index.js';

/** Makes a system's `run` that acts on one component of each entity, unless an earlier call has removed it. */
export function each<Name extends keyof Entity>(
  name: Name,
  act: (value: NonNullable<Entity[Name]>, dt: number) => void,
): (entities: readonly Entity[], dt: number) => void {
  return (entities, dt) => {
    for (let index = 0; index < entities.length; index++) {
      const value = entities[index][name];
      if (value) act(value, dt);
    }
  };
}
