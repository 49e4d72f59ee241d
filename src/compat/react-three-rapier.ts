import type { World } from '@dimforge/rapier3d-compat';
import type { RapierModule } from './rapier-copy.js';

// <Physics> hands out a proxy. When its effect is cleaned up, as StrictMode does, it frees the world behind that, and
// makes another at the next touch. A simulation needs one world for life, and needs it until its own clean-up.

/** The world that the proxy now stands for. A getter is the only thing that the proxy runs on the world itself. */
export function unwrapWorld(proxy: World, rapier: RapierModule): World {
  const { prototype } = rapier.World;
  const self = Symbol();
  Object.defineProperty(prototype, self, {
    configurable: true,
    get(this: World): World {
      return this;
    },
  });
  try {
    return Reflect.get(proxy, self) as World;
  } finally {
    Reflect.deleteProperty(prototype, self);
  }
}

const holds = /* @__PURE__ */ new WeakMap<World, { count: number; isFreed: boolean }>();

/** Puts off `world.free()` until the function that it returns has been called. */
export function holdWorld(world: World): () => void {
  const hold = holds.get(world) ?? { count: 0, isFreed: false };
  holds.set(world, hold);
  hold.count++;
  world.free = () => void (hold.isFreed = true);
  return () => {
    if (--hold.count > 0) return;
    Reflect.deleteProperty(world, 'free');
    if (hold.isFreed) world.free();
  };
}
