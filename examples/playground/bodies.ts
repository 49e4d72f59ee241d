import type { Vector3 } from 'three';
import { naturalMotion, type Simulation } from 'surefoot';
import type { Fighter, Thing } from './game.js';

/** In N·s for each m/s of a blow: what jolts a head, and what throws a whole body. */
const JOLT = 5;
const THROW = 28;

/** Gives a fighter weight, planted feet, and limbs that can be struck. Only a knock-out takes it off its feet. */
export function addBody(sim: Simulation<Thing>, fighter: Fighter): void {
  naturalMotion(sim, fighter);
  if (!fighter.character.humanoid) return;
  sim.ragdoll(fighter, { powered: true, knockDown: Infinity });
}

/** Shows a blow on the victim's body. The last one drops it. */
export function reactToBlow({ ragdoll, fighter }: Fighter, velocity: Vector3): void {
  const isOut = fighter.health <= 0;
  if (isOut && ragdoll) {
    ragdoll.fall();
    // Added to another guard's shove, the throw would carry it half across the yard.
    for (const { body } of ragdoll.limbs) body?.setLinvel({ x: 0, y: 0, z: 0 }, true);
  }
  ragdoll?.hit('head', velocity.clone().multiplyScalar(isOut ? THROW : JOLT));
}
