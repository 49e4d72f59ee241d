import type { Camera } from 'three';
import type { Capsule, Entity, Simulation } from '../index.js';
import { movingTo } from '../traversal/index.js';
import { FollowCamera } from './camera/follow-camera.js';
import { fitAspect } from './camera/lens.js';
import { looksAround, type CameraSettings, type ViewMode } from './camera/settings.js';
import { checkSubject } from './camera/subject.js';
import type { Bindings, BuiltInAction } from './input/bindings.js';
import { Input, type InputOptions } from './input/input.js';
import { createMovementSettings, Movement, type MovementSettings } from './movement.js';
import { planeLocks } from './plane-lock.js';

/** The options of `thirdPerson`, `firstPerson`, `topDown` and `sideView`. */
export interface ThirdPersonOptions<Action extends string = never> extends Partial<MovementSettings> {
  /** The camera to move. If its aspect is left at 1, it is kept at the element's. */
  camera: Camera;
  /** What the mouse and fingers work on, usually `renderer.domElement`. */
  element: HTMLElement;
  /** Your own actions, and other controls for the built-in ones. */
  bindings?: Bindings<Action>;
  /** Which devices to read, and how. */
  input?: Omit<InputOptions, 'element' | 'bindings'>;
  /** How the camera follows, in the mode that it starts in. */
  view?: Partial<CameraSettings>;
  /** The same for each mode that it may switch to. */
  modes?: Partial<Record<ViewMode, Partial<CameraSettings>>>;
}

/** A character under a player's control, in any view. */
export interface ThirdPerson<Action extends string = BuiltInAction> {
  /** It is ticked before any `control` system that is added later, so read your own actions in one. */
  readonly input: Input<Action>;
  /** The follow camera. Assign to `view.mode` to switch views: the controls switch with it. */
  readonly view: FollowCamera;
  /** How input becomes `control`. Assign to these at any time. */
  readonly settings: MovementSettings;
  /** Hands the controls and the camera to another character. Call it before you remove the last one. */
  possess(entity: Capsule): void;
  /** Removes every listener and system, and leaves the character standing. Removing the character does too. */
  dispose(): void;
}

/** Joins input, a camera and movement to a character. `mode` is also the name of the function that the user called. */
export function createPlayer<E extends Entity, Action extends string>(
  mode: ViewMode,
  simulation: Simulation<E>,
  entity: Capsule,
  options: ThirdPersonOptions<Action>,
): ThirdPerson<Action | BuiltInAction> {
  const sim = simulation as unknown as Simulation;
  checkSubject(`${mode}()`, sim, entity);
  const { camera, element, bindings, input: devices, view: framing, modes, ...given } = options ?? {};
  const settings = createMovementSettings(`${mode}()`, given);
  const input = new Input<Action | BuiltInAction>({
    ...devices,
    pointerLock: devices?.pointerLock ?? mode === 'firstPerson',
    element,
    bindings,
  });

  // Added before the camera's own system, so that a turn of the mouse shows on the same frame.
  const stopLooking = sim.addSystem('frame', (seconds) => {
    const { x, y, zoom } = input.takeLook(seconds);
    fitAspect(camera, element);
    input.setPointing(view.mode === 'topDown' && settings.clickToMove);
    if (!view.enabled) return;
    if (looksAround(view.mode)) view.orbit(x, y);
    view.zoom(zoom);
  });
  let view: FollowCamera;
  try {
    view = new FollowCamera(sim, entity, { ...framing, camera, mode, modes });
  } catch (error) {
    stopLooking();
    input.dispose();
    throw error;
  }

  input.setPointing(mode === 'topDown' && settings.clickToMove);
  // Now, so that a snapshot loads wherever the same set-up has run.
  if (mode === 'topDown') sim.use(movingTo);
  if (mode === 'sideView') sim.use(planeLocks);
  let movement = new Movement(sim, entity, input, view, settings);
  const removers = [
    stopLooking,
    sim.addSystem('control', () => {
      input.tick();
      movement.tick();
    }),
    sim.world.onEntityRemoved.subscribe((removed) => removed === movement.entity && stop(true)),
    () => input.dispose(),
  ];
  const stop = (isDespawn = false): void => {
    if (removers.length > 0) movement.release(isDespawn);
    removers.splice(0).forEach((remove) => remove());
  };
  const dispose = (): void => {
    stop();
    view.dispose();
  };
  const possess = (next: Capsule): void => {
    view.follow(next);
    movement.release();
    movement = new Movement(sim, next, input, view, settings);
  };
  return { input, view, settings, possess, dispose };
}
