import type { Correction } from './correction.js';
import type { TargetTracker } from './target.js';

/** Each character's last `lookAt`, for eyes to follow. */
export const gazes = /* @__PURE__ */ new WeakMap<
  object,
  { correction: Correction; tracker: TargetTracker }
>();
