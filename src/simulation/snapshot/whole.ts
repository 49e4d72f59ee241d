import { version } from '@dimforge/rapier3d-compat';
import { checkTickRate } from './assets.js';
import { Casting } from './cast.js';
import { seal, unseal } from './envelope.js';
import type { SavedSimulation } from './format.js';
import type { Host } from './host.js';
import { isSameCast, loadSimulation } from './load-simulation.js';
import { Lookup } from './roster.js';
import { saveSimulation } from './save-simulation.js';
import { takePhysics } from './rapier-bytes.js';

const warned = /* @__PURE__ */ new WeakSet<Host>();

function warnOfJointEdits(host: Host): void {
  if (host.clock.ticks === 0 || !host.context.jointEdits.anyOthers || warned.has(host)) return;
  warned.add(host);
  console.warn(
    'snapshot() was called after a joint was made or removed, and before Rapier has stepped. Rapier does not save ' +
      'all of that, so its bodies may sleep differently after a restore. Edit joints in a "beforePhysics" system.',
  );
}

export function snapshot(host: Host): Uint8Array {
  warnOfJointEdits(host);
  const page = host.roster.newPage();
  const state = saveSimulation(host, page);
  const sealed = seal('simulation', { state, physics: takePhysics(host.sim.physics) });
  host.roster.file(sealed, page);
  return sealed.bytes;
}

/** Returns what puts the simulation back as it is now. */
function backUp(host: Host): () => void {
  const page = host.roster.newPage();
  const state = saveSimulation(host, page);
  const physics = host.sim.physics.takeSnapshot();
  return () => {
    const lookup = new Lookup(host.roster, page.number);
    loadSimulation(host, state, physics, new Casting(host, state, lookup).cast(), lookup);
  };
}

function checkRapier(saved: string): void {
  if (saved === version()) return;
  throw new Error(
    `The snapshot was taken with Rapier ${saved}, and this is Rapier ${version()}, which may store a world otherwise. Install ${saved}.`,
  );
}

export function restore(host: Host, bytes: Uint8Array): void {
  const { roster } = host;
  const { physics, checksum, ...contents } = unseal('simulation', bytes);
  const state = contents.state as SavedSimulation;
  checkRapier(state.rapier);
  checkTickRate(state.tickRate, host.clock.tickRate);

  const lookup = roster.lookUp({ bytes, checksum });
  // Another simulation's ids and handles are matched with what is here now, which a backup also notes.
  let undo = lookup.isOwn ? undefined : backUp(host);
  const roles = new Casting(host, state, lookup).cast();
  if (!isSameCast(host, roles, lookup)) undo ??= backUp(host);
  try {
    loadSimulation(host, state, physics, roles, lookup);
  } catch (error) {
    undo?.();
    throw error;
  }
  if (lookup.isOwn && !lookup.hasMissed) return;
  // What was made for these bytes must be the same objects the next time.
  const page = roster.newPage();
  saveSimulation(host, page);
  roster.file({ bytes, checksum }, page);
}
