import type { Vector3 } from 'three';
import { placeFeet, type Simulation } from 'surefoot';
import { canPlaceFeet } from '../shared/gaits.js';
import type { Fighter, Thing } from './game.js';

/** In N·s for each m/s of a blow: what jolts a head, and what throws a whole body. */
const JOLT = 5;
const THROW = 28;

/** Plants a fighter's feet, and gives it limbs that can be struck. Only a knock-out takes it off its feet. */
export function addBody(sim: Simulation<Thing>, fighter: Fighter): void {
  if (!fighter.character.humanoid) return;
  if (canPlaceFeet(fighter.character)) placeFeet(sim, fighter);
  sim.ragdoll(fighter, { powered: true, knockDown: Infinity });
}

/** Shows a blow on the victim's body. The last one drops it. */
export function reactToBlow({ ragdoll, fighter }: Fighter, velocity: Vector3): void {
  const isOut = fighter.health <= 0;
  if (isOut) ragdoll?.fall();
  ragdoll?.hit('head', velocity.clone().multiplyScalar(isOut ? THROW : JOLT));
}
