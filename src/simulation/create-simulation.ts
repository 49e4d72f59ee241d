import { init } from '@dimforge/rapier3d-compat';
import { checkOptionNames } from '../common/unknown-name.js';
import type { Entity } from './components.js';
import { Simulation, type SimulationOptions } from './simulation.js';

/**
 * Starts Rapier if need be, and makes an empty simulation.
 *
 * @example
 * const sim = await createSimulation({ scene });
 * sim.addLevel(level);
 * const hero = sim.spawn();
 * renderer.setAnimationLoop(() => sim.update(timer.update().getDelta()));
 */
export async function createSimulation<E extends Entity = Entity>(
  options: SimulationOptions<E> = {},
): Promise<Simulation<E>> {
  checkOptionNames('createSimulation()', options, ['scene', 'physics', 'world', 'tickRate']);
  await startRapier();
  return new Simulation(options);
}

let rapierStarted: Promise<void> | undefined;

/** Two starts at once would each make a WebAssembly instance, and the second would orphan the first's worlds. */
function startRapier(): Promise<void> {
  return (rapierStarted ??= init());
}
