export { addRagdoll } from './add-ragdoll.js';
export type { RagdollEvents } from './events.js';
export type { GetUpClips } from './get-up-clips.js';
export type { Limb } from './limb.js';
export type { GetUpOptions, RagdollOptions, RagdollSettings } from './options.js';
export type { RagdollChains, RagdollLink } from './plan/chain-limbs.js';
export { ragdolls } from './plugin.js';
export type { Ragdoll, RagdollState } from './ragdoll.js';

// For other features to build on.
export { isLoose } from './bodies.js';
export { visitFlesh } from './plan/fit-boxes.js';
