import { Material } from 'three';

/** Where a material keeps its listeners. A variant needs its own, or disposing of it would dispose of its source. */
let listenersMember: string | undefined;

function findListenersMember(): string {
  const probe = new Material();
  const before = Object.keys(probe);
  probe.addEventListener('dispose', () => {});
  const added = Object.keys(probe).filter((name) => !before.includes(name));
  if (added.length === 1) return added[0];
  throw new Error(
    'This version of three keeps listeners in a way that surefoot does not know. Update surefoot.',
  );
}

/**
 * A material that a renderer takes for another one, and that is `source` in all but what is then set on it.
 * Unlike a clone, it shows later changes to `source`, and keeps its hooks.
 */
export function createVariant<Source extends Material>(source: Source): Source {
  const { id, uuid } = new Material() as Material & { id: number };
  // Renderers write to these two, which must not cut them off from the source's.
  const shared = (name: 'version' | 'side'): PropertyDescriptor => ({
    enumerable: true,
    get: () => source[name],
    set: (value) => void Reflect.set(source, name, value),
  });
  return Object.create(source, {
    id: { value: id },
    uuid: { value: uuid, enumerable: true, writable: true },
    [(listenersMember ??= findListenersMember())]: { value: {}, writable: true },
    // WebGPURenderer picks a shader by a material's own members, so it would give all variants of a type the same.
    sourceKey: { enumerable: true, get: () => `${source.uuid} ${source.version}` },
    version: shared('version'),
    side: shared('side'),
  }) as Source;
}
