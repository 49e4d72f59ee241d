/**
 * Input and the follow camera, and `thirdPerson`, `firstPerson`, `topDown` and `sideView`, which join them to a character.
 *
 * @module surefoot/player
 */

export { createFollowCamera, type FollowCamera, type FollowCameraOptions } from './camera/follow-camera.js';
export type { CameraSettings, ViewMode } from './camera/settings.js';
export type { Pathfinder } from './click-to-move.js';
export type { Bindings, BuiltInAction } from './input/bindings.js';
export { createInput, type Input, type InputOptions } from './input/input.js';
export type { InputSettings } from './input/settings.js';
export type { MovementSettings } from './movement.js';
export { lockToPlane, planeLocks, type PlaneLock } from './plane-lock.js';
export type { ThirdPerson, ThirdPersonOptions } from './player.js';
export { firstPerson, sideView, thirdPerson, topDown } from './views.js';
