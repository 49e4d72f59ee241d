import { createSimulationOf } from './core/create-simulation.js';
import { accelerator, snapshots, type Entity, type SimulationOptions } from './core/index.js';
import { Simulation as CoreSimulation } from './core/simulation.js';
import { crowds } from './features/crowd/index.js';
import { hits } from './features/hits/index.js';
import { naturalMotions } from './features/natural-motion/index.js';
import { addRagdoll, ragdolls, type Ragdoll, type RagdollOptions } from './features/ragdoll/index.js';
import { warping } from './features/warping/index.js';

/** Characters, their physics and their linked objects, on one fixed tick, with the standard features installed. */
export class Simulation<E extends Entity = Entity> extends CoreSimulation<E> {
  /**
   * Makes a character fall as a ragdoll. With `powered` or `hitBoxes`, it stays on its feet until it is knocked
   * down. A character has one ragdoll, which is also `entity.ragdoll`: a later call applies its options to that.
   *
   * @example
   * const ragdoll = sim.ragdoll(hero);
   * sim.on('cameToRest', () => ragdoll.getUp());
   */
  ragdoll(
    entity: Pick<Entity, 'character' | 'animator' | 'controller'>,
    options: RagdollOptions = {},
  ): Ragdoll {
    return addRagdoll(this, entity, options);
  }
}

/**
 * Starts Rapier if need be, and makes an empty simulation that has snapshots, ragdolls, warps, hits, crowds, natural motion
 * and the accelerator.
 *
 * @example
 * const sim = await createSimulation({ scene });
 * sim.addLevel(level);
 * const hero = sim.spawn();
 * renderer.setAnimationLoop(() => sim.update(timer.update().getDelta()));
 */
export function createSimulation<E extends Entity = Entity>(
  options: SimulationOptions<E> = {},
): Promise<Simulation<E>> {
  return createSimulationOf(Simulation<E>, options, [
    snapshots,
    crowds,
    ragdolls,
    warping,
    naturalMotions,
    hits,
    accelerator,
  ]);
}
