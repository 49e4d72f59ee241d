import * as Rapier from '@dimforge/rapier3d-compat';

// Each copy of Rapier has its own WebAssembly memory, so a shape or a joint must come from the copy that made its
// world. npm installs a second copy for a package that pins another version, as @react-three/rapier does.

/** All that `@dimforge/rapier3d-compat` exports. */
export type RapierModule = Omit<typeof Rapier, 'default'>;

/** The copy that surefoot itself resolves. */
export const ownRapier: RapierModule = Rapier;

const copies = /* @__PURE__ */ new WeakMap<Rapier.World, RapierModule>();

/** The copy of Rapier that made a world. */
export const rapierOf = (physics: Rapier.World): RapierModule => copies.get(physics) ?? Rapier;

/** Whether a world is of Rapier 0.19, which has faults that no member betrays. */
export const isRapier19 = (physics: Rapier.World): boolean => rapierOf(physics).version().startsWith('0.19.');

/** Notes that `rapier` made this world, or throws if it did not. */
export function claimWorld(physics: Rapier.World, rapier = rapierOf(physics)): void {
  if (physics?.bodies instanceof rapier.RigidBodySet) return void copies.set(physics, rapier);
  throw new TypeError(
    physics?.bodies
      ? 'The physics world is from another copy of Rapier. Give that copy too: createSimulation({ physics, rapier: RAPIER }). ' +
          'Or keep one copy: "npm ls @dimforge/rapier3d-compat" lists them.'
      : 'The physics world has been freed, or is no Rapier World. Give a new one.',
  );
}

export type RawVector = ReturnType<typeof Rapier.VectorOps.intoRaw>;

/** Gives two raw vectors to reuse, for each copy. Rapier's wrappers make and free them on every query, which is slow. */
export function scratchVectors(): (physics: Rapier.World) => RawVector[] {
  const pairs = new WeakMap<RapierModule, RawVector[]>();
  return (physics) => {
    const rapier = rapierOf(physics);
    const { VectorOps } = rapier;
    let pair = pairs.get(rapier);
    if (!pair) pairs.set(rapier, (pair = [0, 1].map(() => VectorOps.intoRaw(VectorOps.zeros()))));
    return pair;
  };
}
