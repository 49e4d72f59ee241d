import type { Collider } from '@dimforge/rapier3d-compat';
import type { Simulation } from 'surefoot';

export function addJumpPad(sim: Simulation, sensor: Collider, speed: number) {
  return sim.on('sensorEnter', ({ entity, collider }) => {
    if (collider === sensor) entity.controller.velocity.y = speed;
  });
}
