export type { Ledge } from './ledges/find-ledge.js';
export { findLedge, type LedgeQuery } from './ledges/ledge-query.js';
export type { LedgeWarp } from './ledges/ledge-warp.js';
export { mantle, vault, type MantleOptions, type VaultOptions } from './ledges/mantle.js';
export { warping } from './plugin.js';
export type { TargetWarp, WarpOptions } from './target-warp.js';
export type { WarpTarget } from './target.js';
export { warp } from './warp-to.js';
export type { Warp, WarpOutcome } from './warp.js';
