export { placeFeet, type FootOptions } from './feet/place-feet.js';
export { aim, lookAt, type LookOptions } from './look-at.js';
export { reach, type ArmLike, type ReachOptions } from './reach.js';
export type { Correction, CorrectionOptions } from './correction.js';
export type { PoseTarget, TargetCorrection } from './target.js';

// For other features to build on.
export { Anchor } from './anchor.js';
export { Arm } from './arm.js';
export { CORRECTION_OPTIONS, createCorrection, ORDER, type Corrector } from './correction.js';
export { BodyFrame } from './feet/body-frame.js';
export { footGuides, type FootGuide } from './feet/foot-guide.js';
export type { Intent } from './feet/gait-reader.js';
export { FootholdFinder } from './feet/foothold.js';
export { claimedFeet, createFootPlacement } from './feet/place-feet.js';
export { gazes } from './gazes.js';
export { ik, startCorrection } from './plugin.js';
export { findArm } from './reach.js';
export { closedShare } from './smoothing.js';
export { isObject3D, TargetTracker } from './target.js';
export { Spot, Terrain } from './terrain.js';
export { traceJoints } from './trace-joints.js';
export { restRotation, trunkOf, TwoBoneChain } from './two-bone-chain.js';
