import type { Collider } from '@dimforge/rapier3d-compat';
import type { Capsule, Simulation } from 'surefoot';

export function addIce(sim: Simulation, { controller }: Capsule, ice: Collider) {
  const { settings, ground } = controller;
  const { groundedMovementSharpness, rootMotionSharpness } = settings;
  return sim.addSystem('control', () => {
    const onIce = ground.collider === ice;
    settings.groundedMovementSharpness = onIce ? 1 : groundedMovementSharpness;
    settings.rootMotionSharpness = onIce ? 1 : rootMotionSharpness;
  });
}
