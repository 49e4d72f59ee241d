import type { Context } from '../schedule.js';

/** Samples the tick's pose for the ragdolls that need it, and sends their limbs and motors after it. */
export function driveRagdolls({ queries }: Context): void {
  for (const { ragdoll } of queries.ragdolls.entities) ragdoll.beforePhysics();
}

/** Gives joints to the ragdolls that the user's last systems have just made. */
export function joinRagdolls({ queries }: Context): void {
  for (const { ragdoll } of queries.ragdolls.entities) ragdoll.join();
}
