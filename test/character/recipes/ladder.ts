import type { Collider } from '@dimforge/rapier3d-compat';
import type { Capsule, MovementMode, Simulation } from 'surefoot';
import type { Vector3 } from 'three';

/** `sensor` covers the front of the ladder up to its top. `inward` is the unit vector into its wall. */
export function addLadder(sim: Simulation, hero: Capsule, sensor: Collider, inward: Vector3) {
  const { control, controller } = hero;
  const climb: MovementMode = () => {
    const effort = control.move.dot(inward);
    // Leaning on the wall carries the character over the top.
    controller.velocity.copy(inward).setY(2.5 * effort);
    if (control.jump) {
      controller.velocity.copy(inward).multiplyScalar(-5);
      controller.jump(6);
    }
    if (control.jump || (controller.grounded && effort <= 0)) controller.mode = null;
  };
  return sim.addSystem('rootMotion', () => {
    const atLadder = controller.sensors.includes(sensor);
    const reaches = control.move.dot(inward) > 0 && controller.velocity.dot(inward) > -1;
    if (atLadder && reaches) controller.mode = climb;
    if (!atLadder && controller.mode === climb) controller.mode = null;
  });
}
