import type { Collider } from '@dimforge/rapier3d-compat';
import type { Capsule, MovementMode, Simulation } from 'surefoot';
import { MathUtils, Vector3 } from 'three';

/** `water` is a sensor that fills the pool up to the height `surface`. Crouch dives, and jump leaps out. */
export function addSwimming(sim: Simulation, hero: Capsule, water: Collider, surface: number) {
  const { controller, transform } = hero;
  const wanted = new Vector3();
  /** How far the shoulders are under water. */
  const depth = () => surface - transform.position.y - 0.75 * controller.settings.height;
  const swim: MovementMode = ({ velocity }, { move, crouch, jump }, dt) => {
    wanted.copy(move).multiplyScalar(3);
    wanted.y = crouch ? -2 : MathUtils.clamp(2 * depth(), -2, 2);
    velocity.lerp(wanted, 1 - Math.exp(-8 * dt));
    if (jump && depth() < 0.2) {
      controller.jump();
      controller.mode = null;
    }
  };
  return sim.addSystem('rootMotion', () => {
    const isDeep = controller.sensors.includes(water) && depth() > -0.1;
    if (isDeep && !controller.jumped) controller.mode = swim;
    if (!isDeep && controller.mode === swim) controller.mode = null;
  });
}
