import type { Camera } from 'three';
import type { Capsule, Entity, Simulation } from '../index.js';
import { FollowCamera } from './camera/follow-camera.js';
import { fitAspect } from './camera/lens.js';
import type { CameraSettings } from './camera/settings.js';
import { checkSubject } from './camera/subject.js';
import type { Bindings, BuiltInAction } from './input/bindings.js';
import { Input, type InputOptions } from './input/input.js';
import { createMovementSettings, Movement, type MovementSettings } from './movement.js';

/** The options of `thirdPerson`. */
export interface ThirdPersonOptions<Action extends string = never> extends Partial<MovementSettings> {
  /** The camera to move. If its aspect is left at 1, it is kept at the element's. */
  camera: Camera;
  /** What the mouse and fingers work on, usually `renderer.domElement`. */
  element: HTMLElement;
  /** Your own actions, and other controls for the built-in ones. */
  bindings?: Bindings<Action>;
  /** Which devices to read, and how. */
  input?: Omit<InputOptions, 'element' | 'bindings'>;
  /** How the camera follows. */
  view?: Partial<CameraSettings>;
}

/** A character under a player's control. */
export interface ThirdPerson<Action extends string = BuiltInAction> {
  /** It is ticked before any `control` system that is added later, so read your own actions in one. */
  readonly input: Input<Action>;
  /** The follow camera. */
  readonly view: FollowCamera;
  /** How input becomes `control`. Assign to these at any time. */
  readonly settings: MovementSettings;
  /** Hands the controls and the camera to another character. Call it before you remove the last one. */
  possess(entity: Capsule): void;
  /** Removes every listener and system, and leaves the character standing. Removing the character does too. */
  dispose(): void;
}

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
  const sim = simulation as unknown as Simulation;
  checkSubject('thirdPerson()', sim, entity);
  const { camera, element, bindings, input: devices, view: framing, ...given } = options ?? {};
  const settings = createMovementSettings(given);
  const input = new Input<Action | BuiltInAction>({ ...devices, element, bindings });

  // Added before the camera's own system, so that a turn of the mouse shows on the same frame.
  const stopLooking = sim.addSystem('frame', (seconds) => {
    const { x, y, zoom } = input.takeLook(seconds);
    fitAspect(camera, element);
    if (!view.enabled) return;
    view.orbit(x, y);
    view.zoom(zoom);
  });
  let view: FollowCamera;
  try {
    view = new FollowCamera(sim, entity, { ...framing, camera });
  } catch (error) {
    stopLooking();
    input.dispose();
    throw error;
  }

  let movement = new Movement(entity, input, view, settings);
  const removers = [
    stopLooking,
    sim.addSystem('control', () => {
      input.tick();
      movement.tick();
    }),
    sim.world.onEntityRemoved.subscribe((removed) => removed === movement.entity && stop()),
    () => input.dispose(),
    () => movement.release(),
  ];
  const stop = (): void => removers.splice(0).forEach((remove) => remove());
  const dispose = (): void => {
    stop();
    view.dispose();
  };
  const possess = (next: Capsule): void => {
    view.follow(next);
    movement.release();
    movement = new Movement(next, input, view, settings);
  };
  return { input, view, settings, possess, dispose };
}
