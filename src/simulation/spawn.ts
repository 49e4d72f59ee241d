import type { QuaternionLike, Vector3Like } from 'three';
import type { ControllerOptions, ControllerWorld } from '../character/index.js';
import type { Capsule } from './components.js';

export interface SpawnOptions {
  /** Of the feet. Default the origin. */
  position?: Vector3Like;
  /** Default facing +Z. */
  rotation?: QuaternionLike;
  /** The settings to change from their defaults. */
  controller?: ControllerOptions;
  /** Whether root motion moves the character. If false, input does. Default true. */
  rootMotion?: boolean;
}

export const SPAWN_OPTIONS: readonly (keyof SpawnOptions)[] = [
  'position',
  'rotation',
  'controller',
  'rootMotion',
];

/** Makes a capsule and its components. If an option is bad, it throws and makes nothing. */
export function createCapsule(controllers: ControllerWorld, options: SpawnOptions): Capsule {
  const { position, rotation, rootMotion = options.controller?.rootMotion } = options;
  const controller = controllers.create({
    position,
    rotation,
    settings: { ...options.controller, rootMotion },
  });
  return { transform: controller.transform, control: controller.control, controller };
}
