/**
 * The simulation, the character loader, animation, the controller, IK, warps and ragdolls.
 *
 * @module surefoot
 */

export * from './animation/index.js';
export * from './character/index.js';
export * from './import/index.js';
export type { GetUpClips } from './ragdoll/get-up-clips.js';
export type { Limb } from './ragdoll/limb.js';
export type { RagdollChains, RagdollLink } from './ragdoll/plan/chain-limbs.js';
export type { AnimateOptions } from './simulation/animate.js';
export type { Animated, Capsule, Character, Entity, Follow } from './simulation/components.js';
export { createSimulation } from './simulation/create-simulation.js';
export type { SimulationEvents } from './simulation/events.js';
export type { Follower } from './simulation/follow.js';
export type { Level, LevelOptions } from './simulation/level/levels.js';
export type { LevelOfDetail } from './simulation/level-of-detail.js';
export type { RagdollEvents } from './simulation/ragdoll/events.js';
export type { GetUpOptions, RagdollOptions, RagdollSettings } from './simulation/ragdoll/options.js';
export type { Ragdoll, RagdollState } from './simulation/ragdoll/ragdoll.js';
export type { RaycastOptions, RaycastHit } from './simulation/raycast.js';
export type { Simulation, SimulationOptions, StepCharacterOptions } from './simulation/simulation.js';
export type { SpawnOptions } from './simulation/spawn.js';
export type { Stage } from './simulation/user-systems.js';
export * from './simulation/moves/index.js';
