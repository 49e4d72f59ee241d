export { naturalMotion, type NaturalMotion } from './natural-motion.js';
export { naturalMotions } from './plugin.js';
export type { Feel, NaturalMotionOptions, NaturalMotionSettings } from './settings.js';

// For other features to build on.
export { buildOf, type Build } from './gaits/build.js';
export { findTransitions } from './gaits/transition-clips.js';
export { moverOf } from './handle.js';
export { angleAbout, flatten } from './maths.js';
export type { Mover } from './tick/mover.js';
