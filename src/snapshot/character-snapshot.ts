import type { Action } from '../animation/playback/action.js';
import { loadControllerAlone } from '../character/saving/controllers.js';
import { saveController } from '../character/saving/fields.js';
import type { Capsule, Entity } from '../core/components.js';
import type { Context } from '../core/context.js';
import { checkPredictable } from '../core/step-character.js';
import { bindComponents } from '../core/systems/bind-components.js';
import { prepareAnimator, saveAnimatorOf } from './actions.js';
import { checkTickRate, chooseAsset, describeMisfit, saveAsset } from './assets.js';
import { seal, unseal } from './codec/envelope.js';
import { snapshotLoadRefs, snapshotSaveRefs } from './component-refs.js';
import {
  checkComponents,
  componentsIn,
  detachComponents,
  hasAny,
  loadComponents,
  saveComponents,
} from './components.js';
import { dropPendingActions } from './events.js';
import type { SavedCharacter } from './format.js';
import { GraphChooser, saveGraph } from './graphs.js';
import type { Host } from './host.js';
import { SnapshotLookup, type SnapshotRefs } from './identity-registry.js';
import { assignParts, fitParts, partsOf, type Parts } from './parts.js';
import { upgradeCharacter } from './version-1.js';

type Subject = Entity & Capsule;

const NO_PHYSICS = /* @__PURE__ */ new Uint8Array();

function save(context: Context, entity: Subject, id: number, refs: SnapshotRefs): SavedCharacter {
  const { controller, animator } = entity;
  const held = new Map<Entity, Action[]>();
  const refsOf = snapshotSaveRefs(context, 'character', refs, held);
  const components = saveComponents(componentsIn('character', context), entity, id, refsOf);
  const graph = animator?.graph && saveGraph(animator.graph);
  refs.keep('parts', id, partsOf(entity));
  return {
    tickRate: context.clock.tickRate,
    controller: saveController(controller),
    character: saveAsset(context, entity),
    graph: graph ? { digest: graph.digest, isDefault: graph.isDefault } : null,
    animator: animator ? saveAnimatorOf(animator, id, held.get(entity) ?? [], refs) : null,
    components,
  };
}

export function snapshotCharacter({ context, registry }: Host, entity: Entity): Uint8Array {
  const id = checkPredictable('snapshotCharacter', context, entity);
  bindComponents(context, 0, entity as Subject);
  const refs = registry.newRefs();
  const sealed = seal('character', {
    state: save(context, entity as Subject, id, refs),
    physics: NO_PHYSICS,
  });
  registry.file(sealed, refs, id);
  return sealed.bytes;
}

function findParts(context: Context, entity: Entity, state: SavedCharacter): Parts {
  const saved = state.character;
  const asset = saved && entity.character && chooseAsset(context, entity, saved, state.animator, true);
  if (!asset !== !saved || !asset !== !entity.character || !state.animator !== !entity.animator)
    throw new Error(`The character in the snapshot ${describeMisfit(entity.character, saved)}.`);
  return fitParts(context, partsOf(entity), asset ?? undefined, state.graph, new GraphChooser(context));
}

/** Throws if the state does not fit. Otherwise it returns what loads it. */
function prepare(
  context: Context,
  entity: Subject,
  id: number,
  state: SavedCharacter,
  lookup: SnapshotLookup,
): () => void {
  const predicted = componentsIn('character', context);
  checkComponents(predicted, state.components);
  const parts = (lookup.isOwn && lookup.peek<Parts>('parts', id)) || findParts(context, entity, state);
  const { character, animator, characterView, graph } = parts;
  const loadAnimator =
    state.animator && prepareAnimator(animator!, id, state.animator, lookup, graph, undefined);
  return () => {
    const { controller } = entity;
    const changesComponents = animator !== entity.animator || hasAny(predicted, entity, state.components);
    // First, since handing back a carried character resets its capsule.
    detachComponents(predicted, entity);
    loadControllerAlone(controller, state.controller);
    [controller.mode, controller.tuning.filter] = [parts.mode ?? null, parts.filter ?? null];
    assignParts(entity, { character, animator, characterView });
    if (state.character?.swapped) context.swapped.add(entity);
    else context.swapped.delete(entity);
    loadAnimator?.();
    dropPendingActions(context, entity);
    if (!changesComponents) return;
    loadComponents(predicted, entity, id, state.components, snapshotLoadRefs(context, 'character', lookup));
    context.world.reindex(entity);
    context.components.sync(entity);
  };
}

export function restoreCharacter(
  { context, registry, openWindows }: Host,
  given: Entity,
  bytes: Uint8Array,
): void {
  const id = checkPredictable('restoreCharacter', context, given);
  const entity = given as Subject;
  const { checksum, ...contents } = unseal('character', bytes);
  const state =
    contents.version === 1 ? upgradeCharacter(contents.state) : (contents.state as SavedCharacter);
  checkTickRate(state.tickRate, context.clock.tickRate);
  bindComponents(context, 0, entity);

  const lookup = registry.lookUp({ bytes, checksum }, id);
  // A plug-in's hook may throw. The backup also notes what is here now, for a state from elsewhere to go on with.
  const refs = hasAny(componentsIn('character', context), entity, state.components)
    ? registry.newRefs()
    : undefined;
  const backup = refs && save(context, entity, id, refs);
  const load = prepare(context, entity, id, state, lookup);
  openWindows.note(entity);
  context.isRestoring = true;
  try {
    load();
  } catch (error) {
    if (backup) prepare(context, entity, id, backup, new SnapshotLookup(registry, refs.number))();
    throw error;
  }
}
