import {
  loadFields,
  saveFields,
  type ActionOutcome,
  type App,
  type Character,
  type LoadRefs,
  type Plugin,
  type SavedFields,
  type SaveRefs,
} from '../../../core/index.js';
import { ik } from '../../ik/index.js';
import { each } from '../each.js';
import { eventHooks } from '../events.js';
import { loadEntity, saveEntity, type SavedEntity } from '../other-entity.js';
import { Pairing, type PairHost, type PairPlan } from './pairing.js';

declare module '../../../core/index.js' {
  interface Entity {
    /** Its part in `playPair`. Removing it frees both characters. */
    pairing?: Pairing;
  }

  interface PluginEvents {
    /** A paired action began. Each of the two characters raises it. */
    pairStart: { partner: Entity | undefined };
    /** A character's part in it is over. */
    pairEnd: { partner: Entity | undefined; outcome: ActionOutcome };
  }
}

type SavedPairing = {
  partner: SavedEntity | null;
  action: number;
  plan: PairPlan;
  alignment: SavedFields;
  handedOver: boolean;
};

const ALIGNMENT = ['gap', 'angle', 'duration', 'elapsed'];

function save(
  { outcome, partner, action, plan, alignment, hasHandedOver }: Pairing,
  refs: SaveRefs,
): SavedPairing | undefined {
  if (outcome) return undefined;
  return {
    partner: saveEntity(partner, refs),
    action: refs.action(action),
    plan,
    alignment: saveFields(alignment, ALIGNMENT),
    // Only whole ticks hand over.
    handedOver: refs.kind === 'character' || hasHandedOver,
  };
}

function load(host: PairHost, saved: SavedPairing, refs: LoadRefs<Pairing>): Pairing {
  const { previous, owner } = refs;
  const action = refs.action(saved.action);
  const partner = loadEntity(saved.partner, refs, owner.pairing?.partner) as Character | undefined;
  const pairing =
    previous?.action === action
      ? previous
      : new Pairing(host, owner as Character, partner, action, saved.plan);
  loadFields(pairing.alignment, ALIGNMENT, saved.alignment);
  pairing.hasHandedOver = refs.kind === 'character' ? pairing.alignment.isOver : saved.handedOver;
  pairing.isPartnerMissing = !partner && !!saved.partner && (refs.kind !== 'character' || refs.isOwn);
  return Object.assign(pairing, { partner, plan: saved.plan, outcome: undefined });
}

function install(app: App): PairHost {
  app.sim.use(ik);
  const host: PairHost = {
    app,
    pairStart: app.event('pairStart', eventHooks()),
    pairEnd: app.event('pairEnd', eventHooks()),
  };
  app.component<Pairing>('pairing', {
    with: ['character', 'animator', 'controller'],
    persistent: false,
    attach: (_, pairing) => pairing.connect(),
    save,
    // Others see its action, and where that takes the character.
    share: () => undefined,
    load: (saved, refs) => load(host, saved as SavedPairing, refs),
  });
  const pairs = { with: ['pairing', 'animator', 'controller'] } as const;
  app.system({
    ...pairs,
    name: 'keepPairsInStep',
    stage: 'rootMotion',
    before: 'advanceAnimators',
    predicted: true,
    run: each('pairing', (pairing) => pairing.keepStep()),
  });
  app.system({
    ...pairs,
    name: 'settlePairs',
    stage: 'afterPhysics',
    predicted: true,
    run: each('pairing', (pairing, dt) => pairing.settle(dt)),
  });
  // After the game's systems, any of which may have interrupted one of the two.
  app.system({
    ...pairs,
    name: 'watchPartners',
    stage: 'afterPhysics',
    before: 'trackBodies',
    run: each('pairing', (pairing) => pairing.watchPartner()),
  });
  return host;
}

/** Adds the events of `playPair`, and lets snapshots hold paired actions. The first `playPair` installs it. */
export const pairedActions: Plugin = { name: 'pairedActions', install };
