export type { Control, Transform } from './control.js';
export type { Contact, Controller, Ground, MovementMode } from './controller.js';
export { ControllerWorld, type ControllerWorldOptions, type CapsuleOptions } from './controller-world.js';
export type { ControllerEvents } from './events.js';
export type { Handling } from './handling.js';
export type { RootMotionRequest } from './root-motion-request.js';
export type { ControllerOptions, ControllerSettings } from './settings.js';
export { capsuleFits, sweepCapsule, type SweepHit } from './sweep.js';
export { PRIORITY, type Takeover } from './takeover.js';
