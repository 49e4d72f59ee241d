import type { Capsule, Entity, Simulation } from '../index.js';
import type { BuiltInAction } from './input/bindings.js';
import { createPlayer, type ThirdPerson, type ThirdPersonOptions } from './player.js';

/**
 * Puts a character, or a bare capsule, under the player's control, with a camera that follows it.
 *
 * @example
 * const { input } = thirdPerson(sim, hero, { camera, element, bindings: { roll: ['KeyQ', 'GamepadB'] } });
 * sim.addSystem('control', () => input.pressed('roll') && hero.animator.play('Roll'));
 */
export function thirdPerson<E extends Entity, Action extends string = never>(
  simulation: Simulation<E>,
  entity: Capsule,
  options: ThirdPersonOptions<Action>,
): ThirdPerson<Action | BuiltInAction> {
  return createPlayer('thirdPerson', simulation, entity, options);
}

/**
 * As `thirdPerson`, but it starts by looking out of the character's eyes, and a click captures the mouse.
 *
 * @example
 * const player = firstPerson(sim, hero, { camera, element, view: { fov: 75 } });
 * player.view.mode = 'thirdPerson'; // at any time
 */
export function firstPerson<E extends Entity, Action extends string = never>(
  simulation: Simulation<E>,
  entity: Capsule,
  options: ThirdPersonOptions<Action>,
): ThirdPerson<Action | BuiltInAction> {
  return createPlayer('firstPerson', simulation, entity, options);
}

/**
 * As `thirdPerson`, but it starts by looking down from above. A click or a tap sends the character there.
 *
 * @example
 * topDown(sim, hero, { camera, element, view: { yaw: Math.PI / 4, distance: 15 } });
 */
export function topDown<E extends Entity, Action extends string = never>(
  simulation: Simulation<E>,
  entity: Capsule,
  options: ThirdPersonOptions<Action>,
): ThirdPerson<Action | BuiltInAction> {
  return createPlayer('topDown', simulation, entity, options);
}

/**
 * As `thirdPerson`, but it starts by looking along −Z, and keeps the character in the plane that faces the camera.
 *
 * @example
 * sideView(sim, hero, { camera, element, run: 'always' });
 */
export function sideView<E extends Entity, Action extends string = never>(
  simulation: Simulation<E>,
  entity: Capsule,
  options: ThirdPersonOptions<Action>,
): ThirdPerson<Action | BuiltInAction> {
  return createPlayer('sideView', simulation, entity, options);
}
