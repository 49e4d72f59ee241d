import type { World } from '@dimforge/rapier3d-compat';

const GONE =
  'This body, collider or joint is no longer in the world: it was removed, or restore() undid it. Check isValid() before you use it.';

/** What a freed set of Rapier's turns into. It contains nothing, and never calls WebAssembly. */
const FREED_SET: object = /* @__PURE__ */ new Proxy(
  {},
  {
    get(_, name) {
      if (name === 'contains') return () => false;
      if (typeof name === 'symbol' || name in Object.prototype) return Reflect.get({}, name) as unknown;
      return () => {
        throw new Error(GONE);
      };
    },
  },
);

/** Frees one of Rapier's raw sets. Whatever still points to it is no longer valid, whoever gets its handle. */
export function invalidateHandles(raw: { free(): void }): void {
  raw.free();
  Object.setPrototypeOf(raw, FREED_SET);
}

function isInvalidated(argument: unknown): boolean {
  const { rawSet, colliderSet } = (argument ?? {}) as { rawSet?: object; colliderSet?: { raw?: object } };
  const raw = rawSet ?? colliderSet?.raw;
  return !!raw && Object.getPrototypeOf(raw) === FREED_SET;
}

const TAKE_A_HANDLE = [
  'removeRigidBody',
  'removeCollider',
  'removeImpulseJoint',
  'removeMultibodyJoint',
  'removeSoftBody',
  'createCollider',
  'createImpulseJoint',
  'createMultibodyJoint',
] as const;

const guarded = /* @__PURE__ */ new WeakSet<World>();

/**
 * These methods pass on only their argument's handle, which by now is another's, or would make Rapier panic.
 * On this one world, removing what a restore took away does nothing, and attaching to it throws.
 */
export function guardAgainstInvalidHandles(physics: World): void {
  if (guarded.has(physics)) return;
  guarded.add(physics);
  const methods = physics as unknown as Record<string, (...given: unknown[]) => unknown>;
  for (const name of TAKE_A_HANDLE) {
    const method = methods[name];
    if (!method) continue;
    const guard = (...given: unknown[]): unknown => {
      if (!given.some(isInvalidated)) return method.apply(physics, given);
      if (name.startsWith('create')) throw new Error(GONE);
      return undefined;
    };
    methods[name] = Object.assign(guard, { unguarded: method });
  }
}
