export type { MoveOutcome, MoveTo } from './handle.js';
export { moveTo } from './move-to.js';
export type { MoveToOptions } from './options.js';
export { movingTo } from './plugin.js';
export { walkSpeedOf } from './walk-speed.js';
