/**
 * Overlays and the live panel.
 *
 * @module surefoot/debug
 */

export type { Overlays } from './overlay.js';
export { showDebug, type Debug, type DebugOptions } from './show-debug.js';
