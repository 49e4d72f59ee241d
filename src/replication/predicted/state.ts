import type { Action } from '../../animation/playback/action.js';
import { prepareLoad } from '../../animation/saving/load-animator.js';
import { saveAnimator } from '../../animation/saving/save-animator.js';
import { loadControllerAlone } from '../../character/saving/controllers.js';
import { saveController } from '../../character/saving/fields.js';
import type { SavedFields } from '../../common/saved.js';
import type { SavedComponent } from '../../core/component-registry.js';
import type { Capsule, Character, Entity } from '../../core/components.js';
import type { Context } from '../../core/context.js';
import { swapCharacter } from '../../core/set-character.js';
import { bindComponents } from '../../core/systems/bind-components.js';
import { componentsIn, detachComponents, loadComponents, saveComponents } from '../../snapshot/components.js';
import { dropPendingActions } from '../../snapshot/events.js';
import type { SavedGraphName } from '../../snapshot/format.js';
import { saveGraph, type GraphChooser } from '../../snapshot/graphs.js';
import { nameOfAsset, type ReplicationOptions } from '../options.js';
import { loadRefs, saveRefs } from '../refs.js';
import type { SavedDeck } from './deck.js';

export type Hero = Entity & Capsule;

/** All that decides a character's next ticks. These names are part of the network protocol. */
export type PredictedState = {
  controller: SavedFields;
  asset: string | null;
  graph: SavedGraphName | null;
  animator: SavedFields | null;
  components: SavedFields;
  /** How many times it has been teleported. */
  cuts: number;
  deck: SavedDeck | null;
};

/** A rider goes where its mount does, and a client has that only in the past. */
export function canPredict({ controller }: Hero): boolean {
  return (
    controller.mover !== 'attachment' &&
    !controller.takeovers.some(({ whyUnpredictable }) => whyUnpredictable)
  );
}

/** The components that the server and the player both simulate. */
export function predictedComponents(context: Context, { serverOnly }: ReplicationOptions): SavedComponent[] {
  return componentsIn('character', context).filter(
    ({ name, hooks }) => hooks.share !== false && !serverOnly?.includes(name),
  );
}

export function saveState(
  context: Context,
  options: ReplicationOptions,
  hero: Hero,
  hidesHandles: boolean,
): PredictedState {
  const { controller, character, animator } = hero;
  const held: Action[] = [];
  bindComponents(context, 0, hero);
  const components = saveComponents(predictedComponents(context, options), hero, 0, (owner, scope) =>
    saveRefs(options.ids, owner, scope.slice(0, -2), { held, hidesHandles }),
  );
  const graph = animator?.graph && saveGraph(animator.graph);
  return {
    controller: saveController(controller),
    asset: character ? nameOfAsset(options, character) : null,
    graph: graph?.isDefault ? { digest: graph.digest, isDefault: true } : (graph ?? null),
    animator: animator ? saveAnimator(animator, held) : null,
    components,
    cuts: controller.cuts,
    deck: null,
  };
}

/** It leaves `control` as it is, and does not count as a cut. A component that no plug-in here knows is left out. */
export function loadState(
  context: Context,
  options: ReplicationOptions,
  graphs: GraphChooser,
  hero: Hero,
  state: PredictedState,
): void {
  const asset = state.asset === null ? undefined : options.characters[state.asset];
  if (asset && hero.character && asset !== hero.character)
    swapCharacter(context, hero as Character, asset, {});
  bindComponents(context, 0, hero);
  const { controller, character, animator } = hero;
  const predicted = predictedComponents(context, options);
  for (const name in state.components)
    if (!predicted.some((known) => known.name === name)) options.onUnknown?.(name);
  const graph = animator && graphs.choose(state.graph, animator.clips, character, animator.graph);
  const loadAnimator = animator && state.animator && prepareLoad(animator, state.animator, { graph });
  const { cuts } = controller;
  const { control } = saveController(controller);
  context.isRestoring = true;
  try {
    detachComponents(predicted, hero);
    loadControllerAlone(controller, { ...state.controller, control });
    controller.cuts = cuts;
    loadAnimator?.();
    dropPendingActions(context, hero);
    loadComponents(predicted, hero, 0, state.components, (owner, scope) =>
      loadRefs(context, options.ids, owner, scope.slice(0, -2)),
    );
  } finally {
    context.world.reindex(hero);
    context.components.sync(hero);
    context.isRestoring = false;
  }
}
