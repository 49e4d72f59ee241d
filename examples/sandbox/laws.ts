import type { Sandbox } from './sandbox.js';

/** A character's own gravity is this many times the world's, which makes its jumps brisk. */
const BRISK = 3;

/** Gravity, time and muscle. */
export function addLaws({ sim, panel, dummies }: Sandbox): void {
  const laws = { gravity: -sim.physics.gravity.y, strength: 1, fallenStrength: 0 };
  const apply = (): void => {
    sim.physics.gravity = { x: 0, y: -laws.gravity, z: 0 };
    sim.physics.forEachRigidBody((body) => body.wakeUp());
    for (const { controller, ragdoll } of dummies) {
      controller.settings.gravity.set(0, -BRISK * laws.gravity, 0);
      ragdoll.settings.strength = laws.strength;
      ragdoll.settings.fallenStrength = laws.fallenStrength;
    }
  };
  panel.add(laws, 'gravity', 0, 25, 0.1).name('Gravity (m/s²)').onChange(apply);
  panel.add(sim, 'timeScale', 0, 2, 0.05).name('Time scale');
  panel.add(laws, 'strength', 0, 1, 0.05).name('Muscle strength').onChange(apply);
  panel.add(laws, 'fallenStrength', 0, 1, 0.05).name('Strength when down').onChange(apply);
}
