import { describe } from '../common/checks.js';
import { checkOptionNames } from '../common/unknown-name.js';
import { claimWorld, ownRapier, rapierOf, type RapierModule } from '../compat/rapier-copy.js';
import type { Entity } from './components.js';
import type { Plugin } from './plugin.js';
import { Simulation, type SimulationOptions } from './simulation.js';

/** Two starts at once would each make a WebAssembly instance, and the second would orphan the first's worlds. */
const starts = /* @__PURE__ */ new WeakMap<RapierModule, Promise<void>>();

/** @internal Installs `standard` before the plug-ins of the options. */
export async function createSimulationOf<E extends Entity, Made extends Simulation<E>>(
  Kind: new (options: SimulationOptions<E>) => Made,
  options: SimulationOptions<E>,
  standard: readonly Plugin[],
): Promise<Made> {
  checkOptionNames('createSimulation()', options, [
    'scene',
    'physics',
    'rapier',
    'world',
    'tickRate',
    'plugins',
  ]);
  const { plugins = [], physics, rapier = physics ? rapierOf(physics) : ownRapier } = options;
  if (!Array.isArray(options.plugins ?? []))
    throw new TypeError(`The option "plugins" is ${describe(plugins)}. Give a list.`);
  if (!rapier?.RigidBodySet)
    throw new TypeError(`The option "rapier" is ${describe(rapier)}. Give the whole module.`);
  if (physics) claimWorld(physics, rapier);
  else if (!starts.has(rapier)) starts.set(rapier, rapier.init());
  await starts.get(rapier);
  const sim = new Kind({ ...options, rapier });
  try {
    for (const plugin of [...standard, ...plugins]) sim.use(plugin);
  } catch (error) {
    sim.dispose();
    throw error;
  }
  return sim;
}

/**
 * Starts Rapier if need be, and makes an empty simulation that has only the plug-ins given.
 *
 * @example
 * const sim = await createSimulation({ scene, plugins: [snapshots] });
 */
export function createSimulation<E extends Entity = Entity>(
  options: SimulationOptions<E> = {},
): Promise<Simulation<E>> {
  return createSimulationOf(Simulation<E>, options, []);
}
