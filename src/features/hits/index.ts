export { addHitShape, type HitShapeOptions } from './add-hit-shape.js';
export type { Strike, StrikeBlocked } from './events.js';
export type { HitShape } from './hit-shape.js';
export { hits } from './plugin.js';
