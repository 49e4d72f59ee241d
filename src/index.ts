/**
 * All of `surefoot/core`, with natural motion, IK, warps, ragdolls, hits, crowds and outfits.
 *
 * @module surefoot
 */

export * from './core/index.js';
export * from './features/crowd/index.js';
export {
  aim,
  lookAt,
  placeFeet,
  reach,
  type ArmLike,
  type Correction,
  type CorrectionOptions,
  type FootOptions,
  type LookOptions,
  type PoseTarget,
  type ReachOptions,
  type TargetCorrection,
} from './features/ik/index.js';
export * from './features/hits/index.js';
export * from './features/lead/index.js';
export {
  naturalMotion,
  naturalMotions,
  type Feel,
  type NaturalMotion,
  type NaturalMotionOptions,
  type NaturalMotionSettings,
} from './features/natural-motion/index.js';
export * from './features/outfits/index.js';
export {
  addRagdoll,
  ragdolls,
  type GetUpClips,
  type GetUpOptions,
  type Limb,
  type Ragdoll,
  type RagdollChains,
  type RagdollEvents,
  type RagdollLink,
  type RagdollOptions,
  type RagdollSettings,
  type RagdollState,
} from './features/ragdoll/index.js';
export {
  swing,
  type Swing,
  type SwingCollider,
  type SwingOptions,
  type SwingSettings,
} from './features/springs/index.js';
export type { Avatar, LipShape } from './features/vrm/index.js';
export * from './features/warping/index.js';
export { createSimulation, type Simulation } from './standard-simulation.js';
export { warmUp } from './warm-up.js';
