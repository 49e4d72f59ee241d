export type { Correction, CorrectionOptions, PoseTarget, TargetCorrection } from './correction.js';
export { placeFeet, type FootOptions } from './feet/place-feet.js';
export { aim, lookAt, type LookOptions } from './look-at.js';
export { reach, type ArmLike, type ReachOptions } from './reach.js';
export type { Ledge } from './ledges/find-ledge.js';
export type { LedgeWarp } from './ledges/ledge-warp.js';
export { mantle, vault, type MantleOptions, type VaultOptions } from './ledges/mantle.js';
export type { Warp, WarpOutcome } from './move.js';
export { warp, type TargetWarp, type WarpOptions, type WarpTarget } from './warp.js';
