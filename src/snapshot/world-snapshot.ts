import type { Collider, World } from '@dimforge/rapier3d-compat';
import { checkFlag } from '../animation/playback/playback-options.js';
import { checkOptionNames } from '../common/unknown-name.js';
import { takePhysics } from '../compat/rapier-bytes.js';
import { rapierOf } from '../compat/rapier-copy.js';
import { withoutShapes } from '../compat/rapier-shape-swap.js';
import type { SnapshotOptions } from '../core/store.js';
import { checkTickRate } from './assets.js';
import { seal, unseal } from './codec/envelope.js';
import { EntityMatcher } from './entity-matcher.js';
import { checkEvents } from './events.js';
import type { SavedSimulation } from './format.js';
import type { Host } from './host.js';
import { SnapshotLookup, type SnapshotRefs } from './identity-registry.js';
import type { LevelShape } from './level-shapes.js';
import { loadSimulation, runsOtherCode, type Plan } from './load-simulation.js';
import { saveSimulation } from './save-simulation.js';
import { upgradeSimulation } from './version-1.js';

const warned = /* @__PURE__ */ new WeakSet<Host>();

function warnOfJointEdits(host: Host): void {
  const {
    context: { clock },
    jointEdits,
  } = host;
  if (clock.ticks === 0 || !jointEdits.anyOthers || warned.has(host)) return;
  warned.add(host);
  console.warn(
    'snapshot() was called after a joint was made or removed, and before Rapier has stepped. Rapier does not save ' +
      'all of that, so its bodies may sleep differently after a restore. Edit joints in a "beforePhysics" system.',
  );
}

function capture(
  host: Host,
  hasLevels: boolean,
): { refs: SnapshotRefs; state: SavedSimulation; physics: Uint8Array } {
  const { context, registry, levelShapes } = host;
  const refs = registry.newRefs();
  const leftOut = hasLevels ? new Map<Collider, LevelShape>() : levelShapes.list();
  const state = saveSimulation(host, refs, leftOut);
  return {
    refs,
    state,
    physics: withoutShapes(context.physics, leftOut, () => takePhysics(context.physics)),
  };
}

function plan(host: Host, state: SavedSimulation, physicsBytes: Uint8Array, lookup: SnapshotLookup): Plan {
  checkEvents(host.context, state.events);
  const levelShapes = host.levelShapes.find(state.leftOut, lookup);
  return {
    state,
    physicsBytes,
    levelShapes,
    lookup,
    matches: new EntityMatcher(host.context, state, lookup).match(),
  };
}

export function snapshot(host: Host, options: SnapshotOptions): Uint8Array {
  checkOptionNames('snapshot()', options, ['levels']);
  checkFlag('The option "levels"', options.levels);
  warnOfJointEdits(host);
  const { refs, ...contents } = capture(host, options.levels ?? true);
  const sealed = seal('simulation', contents);
  host.registry.file(sealed, refs);
  return sealed.bytes;
}

/** Returns what puts the simulation back as it is now. */
export function backUp(host: Host, hasLevels = true): () => void {
  const { refs, state, physics } = capture(host, hasLevels);
  return () => {
    host.context.isRestoring = true;
    loadSimulation(host, plan(host, state, physics, new SnapshotLookup(host.registry, refs.number)));
  };
}

function checkRapier(saved: string, physics: World): void {
  const version = rapierOf(physics).version();
  if (saved === version) return;
  throw new Error(
    `The snapshot was taken with Rapier ${saved}, and this is Rapier ${version}, which may store a world otherwise. Install ${saved}.`,
  );
}

export function restore(host: Host, bytes: Uint8Array): void {
  const { context, registry } = host;
  const { physics, checksum, ...contents } = unseal('simulation', bytes);
  const state =
    contents.version === 1 ? upgradeSimulation(contents.state) : (contents.state as SavedSimulation);
  checkRapier(state.rapier, context.physics);
  checkTickRate(state.tickRate, context.clock.tickRate);
  context.components.sync();

  const lookup = registry.lookUp({ bytes, checksum });
  const hasLevels = state.leftOut.length === 0;
  // Another simulation's ids and handles are matched with what is here now, which a backup also notes.
  let undo = lookup.isOwn ? undefined : backUp(host, hasLevels);
  const planned = plan(host, state, physics, lookup);
  if (runsOtherCode(context, planned)) undo ??= backUp(host, hasLevels);
  for (const entity of context.queries.animated) host.openWindows.note(entity);
  context.isRestoring = true;
  try {
    loadSimulation(host, planned);
  } catch (error) {
    undo?.();
    throw error;
  }
  if (lookup.isOwn && !lookup.hasMissed) return;
  // What was made for these bytes must be the same objects the next time.
  const refs = registry.newRefs();
  saveSimulation(host, refs, hasLevels ? new Map() : host.levelShapes.list());
  registry.file({ bytes, checksum }, refs);
}
