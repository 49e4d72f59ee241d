import type { App, Character, LoadRefs, Plugin, SavedFields } from '../../core/index.js';
import { budgetRagdolls } from './budget/budget.js';
import type { Driver } from './driver.js';
import { registerEvents } from './events.js';
import type { Limb } from './limb.js';
import type { RagdollChains } from './plan/chain-limbs.js';
import { Ragdoll, type RagdollHost } from './ragdoll.js';
import { castAtLimbs } from './raycast.js';
import { RemoteRagdoll, shareRagdoll, type SharedRagdoll } from './remote.js';
import { loadFromGame, saveForGame } from './saved-game.js';

declare module '../../core/index.js' {
  interface Entity {
    /** Made by `sim.ragdoll(entity)`. Removing it frees its bodies. */
    ragdoll?: Ragdoll;
  }

  interface RaycastHit {
    /** The limb that was struck, if the character has hit boxes or is down. */
    limb: Limb | undefined;
  }
}

function load(host: RagdollHost, saved: SavedFields, refs: LoadRefs<Ragdoll>): Ragdoll {
  const { previous, owner } = refs;
  const chains = (saved.chains as RagdollChains | null) ?? undefined;
  const fits = previous?.entity === owner && JSON.stringify(previous.chains) === JSON.stringify(chains);
  const ragdoll = fits ? previous : new Ragdoll(host, owner as Character, chains);
  if (refs.kind === 'game') loadFromGame(ragdoll, saved);
  else ragdoll.load(saved, refs);
  return ragdoll;
}

function follow(host: RagdollHost, entity: Character, shared: SharedRagdoll): void {
  const { world, sim } = host.app;
  if (!entity.ragdoll?.remote || entity.ragdoll.isRemoved) {
    const ragdoll = new Ragdoll(host, entity, shared.chains);
    ragdoll.remote = new RemoteRagdoll(ragdoll, sim.dt);
    world.removeComponent(entity, 'ragdoll');
    world.addComponent(entity, 'ragdoll', ragdoll);
  }
  entity.ragdoll!.remote!.follow(shared);
}

function listDown(entities: readonly { ragdoll?: Ragdoll }[]): Driver[] {
  return entities.flatMap(({ ragdoll }) => ragdoll?.fallenDriver ?? []);
}

function install(app: App): RagdollHost {
  const { entities } = app.world.with('ragdoll').connect();
  const host: RagdollHost = { app, emit: registerEvents(app), listDown: () => listDown(entities) };
  app.component<Ragdoll>('ragdoll', {
    with: ['character', 'animator', 'controller', 'characterView'],
    predicted: false,
    attach: (_, ragdoll) => ragdoll.attach(),
    save: (ragdoll, refs) => (refs.kind === 'game' ? saveForGame(ragdoll) : ragdoll.save(refs)),
    load: (saved, refs) => load(host, saved as SavedFields, refs),
    share: shareRagdoll,
    follow: (entity, shared) => follow(host, entity as Character, shared as SharedRagdoll),
    smooth: true,
  });
  const needs = ['ragdoll'] as const;
  app.system({
    name: 'driveRagdolls',
    stage: 'beforePhysics',
    after: 'applyMovement',
    with: needs,
    run: (entities) => entities.forEach(({ ragdoll }) => ragdoll?.beforePhysics()),
  });
  app.system({
    name: 'joinRagdolls',
    stage: 'beforePhysics',
    // After the game's systems, any of which may have given a ragdoll its bodies.
    before: 'pressGround',
    with: needs,
    run: (entities, dt) => {
      if (entities.some(({ ragdoll }) => ragdoll?.state === 'fallen')) budgetRagdolls(listDown(entities), dt);
      entities.forEach(({ ragdoll }) => ragdoll?.join());
    },
  });
  app.system({
    name: 'trackRagdolls',
    stage: 'afterPhysics',
    // Not straight after `solveCapsules`, which leaves that place to whatever carries a capsule.
    with: needs,
    run: (entities) => entities.forEach(({ ragdoll }) => ragdoll?.afterPhysics()),
  });
  app.raycaster((query) => entities.forEach(({ ragdoll }) => castAtLimbs(ragdoll, query)));
  app.onHit(({ ragdoll }, hit) => ragdoll?.noteTouch(hit));
  return host;
}

/** Adds the ragdoll's events, and lets snapshots hold ragdolls. `surefoot` installs it, and so does `addRagdoll`. */
export const ragdolls: Plugin = { name: 'ragdolls', install };
