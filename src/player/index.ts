/**
 * Input and the follow camera, and `thirdPerson`, which joins them to a character.
 *
 * @module surefoot/player
 */

export { createFollowCamera, type FollowCamera, type FollowCameraOptions } from './camera/follow-camera.js';
export type { CameraSettings } from './camera/settings.js';
export type { Bindings, BuiltInAction } from './input/bindings.js';
export { createInput, type Input, type InputOptions, type InputSettings } from './input/input.js';
export type { MovementSettings } from './movement.js';
export { thirdPerson, type ThirdPerson, type ThirdPersonOptions } from './third-person.js';
