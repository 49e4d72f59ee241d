import type { AnySimulation } from '../../index.js';

/** The library's own components that `surefoot` does not install, and the plug-in of each. */
const OF_TRAVERSAL = {
  traversal: 'traversals',
  attachment: 'attachments',
  carrying: 'carrying',
  pairing: 'pairedActions',
} as const;
const OF_SUREFOOT = {
  naturalMotion: 'naturalMotions',
  ragdoll: 'ragdolls',
  motionWarp: 'warping',
  lead: 'leading',
} as const;

/** Installs the plug-in for a component of the server's. It is fetched only now, so a game that has none pays nothing. */
export async function installFor(sim: AnySimulation, component: string): Promise<void> {
  if (!Object.hasOwn(OF_TRAVERSAL, component) && !Object.hasOwn(OF_SUREFOOT, component)) {
    throw new Error(
      `The server has a component ${JSON.stringify(component)}, which nothing here loads. ` +
        'Install its plug-in on the client too, or name it in the server\'s "serverOnly".',
    );
  }
  const plugin = Object.hasOwn(OF_TRAVERSAL, component)
    ? (await import('../../traversal/index.js'))[OF_TRAVERSAL[component as 'traversal']]
    : (await import('./standard-plugins.js'))[OF_SUREFOOT[component as 'ragdoll']];
  if (!sim.disposed) sim.use(plugin);
}
