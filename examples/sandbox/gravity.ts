import type { Dummy, Sandbox } from './sandbox.js';

/** A character's own gravity is this many times the world's, which makes its jumps brisk. */
const BRISK = 3;

export function addGravity({ sim, panel, dummies, onDummy }: Sandbox): void {
  const laws = { gravity: -sim.physics.gravity.y };
  const weigh = ({ controller }: Dummy): void =>
    void controller.settings.gravity.set(0, -BRISK * laws.gravity, 0);
  onDummy.push(weigh);
  panel
    .add(laws, 'gravity', 0, 25, 0.1)
    .name('Gravity (m/s²)')
    .onChange(() => {
      sim.physics.gravity = { x: 0, y: -laws.gravity, z: 0 };
      sim.physics.forEachRigidBody((body) => body.wakeUp());
      dummies.forEach(weigh);
    });
}
