import type { Capsule, Character, Entity } from '../components.js';
import type { Warp } from '../moves/move.js';
import type { Queries } from '../queries.js';
import type { Context } from '../schedule.js';
import { advanceAnimators } from '../systems/advance-animators.js';
import { bindComponents } from '../systems/bind-components.js';
import { feedParameters } from '../systems/feed-parameters.js';
import { feedRootMotion } from '../systems/feed-root-motion.js';
import { queueAnimatorEvents } from '../systems/queue-animator-events.js';
import { prepareAnimator, saveAnimator } from './actions.js';
import { checkTickRate, digestOf, findMisfit, saveAsset } from './assets.js';
import { seal, unseal } from './envelope.js';
import { dropPendingActions } from './events.js';
import type { SavedCharacter, SavedMove } from './format.js';
import type { Host } from './host.js';
import { aloneLinks, keyOfMove, linkSaver } from './move-links.js';
import { loadMove, saveMove } from './moves.js';
import { partsOf, type Parts } from './parts.js';
import type { Page } from './roster.js';

const NO_PHYSICS = /* @__PURE__ */ new Uint8Array();

/** Returns its id. */
function checkCharacter(method: string, { ids }: Context, entity: Entity): number {
  const id = ids.of(entity);
  if (id === undefined || !entity.controller || entity.controller.state.removed)
    throw new TypeError(`${method}() got no character of this simulation. Give the result of sim.spawn().`);
  if (!entity.ragdoll || entity.ragdoll.state === 'standing') return id;
  throw new Error(
    `${method}() got a character that is down or getting up, and only Rapier's step moves its limbs. ` +
      'Wait until ragdoll.state is "standing", or use whole snapshots.',
  );
}

/** The context, as systems would see it if there were no other entity. */
function narrow(context: Context, entity: Entity): Context {
  const [one, animated] = [{ entities: [entity] }, { entities: entity.animator ? [entity] : [] }];
  return { ...context, queries: { controlled: one, animated, driven: animated } as Queries };
}

function saveOwnMove(move: Warp, id: number, page: Page): SavedMove {
  return saveMove(move, id, linkSaver(keyOfMove(id, move.action.serial), page), page);
}

function save({ context, clock }: Host, entity: Capsule & Entity, id: number, page: Page): SavedCharacter {
  const { controller, character, animator } = entity;
  const move = context.moves.of(entity);
  bindComponents(narrow(context, entity));
  page.keep('parts', id, partsOf(entity));
  return {
    tickRate: clock.tickRate,
    controller: controller.save(),
    character: saveAsset(character),
    graph: digestOf(entity),
    animator: animator ? saveAnimator(animator, id, move ? [move.action] : [], page) : null,
    move: move ? saveOwnMove(move, id, page) : null,
  };
}

export function snapshotCharacter(host: Host, entity: Entity): Uint8Array {
  const id = checkCharacter('snapshotCharacter', host.context, entity);
  const page = host.roster.newPage();
  const sealed = seal('character', { state: save(host, entity as Capsule, id, page), physics: NO_PHYSICS });
  host.roster.file(sealed, page, id);
  return sealed.bytes;
}

export function restoreCharacter(host: Host, entity: Entity, bytes: Uint8Array): void {
  const { context, clock, roster } = host;
  const id = checkCharacter('restoreCharacter', context, entity);
  const { checksum, ...contents } = unseal('character', bytes);
  const state = contents.state as SavedCharacter;
  checkTickRate(state.tickRate, clock.tickRate);
  const lookup = roster.lookUp({ bytes, checksum }, id);
  const { controller, animator } = entity as Capsule & Entity;
  const misfit = findMisfit(entity, state.character, state.graph);
  if (misfit) throw new Error(`The character in the snapshot ${misfit}.`);

  const move = context.moves.of(entity);
  // A move that was predicted here goes on as the same object, toward the same entity.
  if (move && !lookup.isOwn) saveOwnMove(move, id, roster.newPage());
  const loadAnimator = state.animator && prepareAnimator(animator!, id, state.animator, lookup);
  bindComponents(narrow(context, entity));
  controller.load(state.controller);
  const parts = lookup.isOwn ? lookup.peek<Parts>('parts', id) : undefined;
  if (parts) [controller.mode, controller.tuning.filter] = [parts.mode ?? null, parts.filter ?? null];
  move?.abandon();
  loadAnimator?.();
  dropPendingActions(context, entity);
  if (!state.move) return;
  const character = entity as Character;
  const links = aloneLinks(host, character, keyOfMove(id, state.move.action), lookup);
  loadMove(host, character, id, state.move, links, lookup);
}

/** The parts of a tick that concern one character, in the schedule's order. */
function tickAlone(context: Context, entity: Capsule, dt: number): void {
  const { controllers, moves } = context;
  const { controller } = entity;
  const move = moves.of(entity);
  controllers.beginAlone(controller);
  bindComponents(context);
  feedParameters(context, dt);
  move?.run('animation');
  advanceAnimators(context, dt);
  feedRootMotion(context);
  move?.run('rootMotion');
  controllers.moveAlone(controller, dt);
  move?.run('beforePhysics');
  controllers.solveAlone(controller, dt);
  move?.run('afterPhysics');
  queueAnimatorEvents(context);
}

export function stepCharacter({ context, clock }: Host, entity: Entity, raisesEvents: boolean): void {
  checkCharacter('stepCharacter', context, entity);
  const { events } = context;
  const others = events.takeOthers(entity);
  events.isMuted = !raisesEvents;
  try {
    tickAlone(narrow(context, entity), entity as Capsule, clock.dt);
    if (raisesEvents) events.deliver();
  } finally {
    events.isMuted = false;
    events.pending.unshift(...others);
  }
}
