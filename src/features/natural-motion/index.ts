export { naturalMotion, type NaturalMotion } from './natural-motion.js';
export { naturalMotions } from './plugin.js';
export type { Feel, NaturalMotionOptions, NaturalMotionSettings } from './settings.js';
