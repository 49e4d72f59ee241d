import type { QuaternionLike, Vector3Like } from 'three';
import type { Graph } from '../../animation/graph/graph.js';
import { createSettings, SAVED_SETTINGS } from '../../character/settings.js';
import { saveFields, type SavedFields } from '../../common/saved.js';
import type { Entity } from '../../core/components.js';
import type { Context } from '../../core/context.js';
import { isDefaultGraph } from '../../core/default-graphs.js';
import { settingsFor } from '../../core/spawn.js';
import type { SavedGame } from '../../core/store.js';
import { bindComponents } from '../../core/systems/bind-components.js';
import { componentsIn, saveComponents } from '../components.js';
import { saveGraph } from '../graphs.js';
import { saveRenderOptions } from '../render-options.js';
import { saveAnimation } from './animation.js';
import { sealGame, type GameEntity } from './format.js';
import { gameSaveRefs } from './refs.js';
import { changesFrom, type Baseline, type SetUp } from './set-up.js';

/** To a micrometre, which keeps the text short. */
function rounded({ x, y, z, w }: Vector3Like & Partial<QuaternionLike>): number[] {
  return (w === undefined ? [x, y, z] : [x, y, z, w]).map((value) => Math.round(value * 1e6) / 1e6 + 0);
}

function savePlace({ controller, follow }: Entity): Partial<GameEntity> {
  if (controller) {
    const { transform, velocity, crouching } = controller;
    const place = { position: rounded(transform.position), rotation: rounded(transform.rotation) };
    return { ...place, velocity: rounded(velocity), crouching: crouching || undefined };
  }
  if (!follow?.body.isValid()) return {};
  const { body } = follow;
  const place = { position: rounded(body.translation()), rotation: rounded(body.rotation()) };
  return { ...place, velocity: rounded(body.linvel()), angularVelocity: rounded(body.angvel()) };
}

/** With no baseline, they are set against what a plain `spawn` would give. */
function saveSettings(
  { controller, character }: Entity,
  baseline: Baseline | undefined,
): SavedFields | undefined {
  if (!controller) return undefined;
  const usual = saveFields(createSettings(character && settingsFor(character)), SAVED_SETTINGS);
  const changes = changesFrom(baseline?.settings ?? usual, saveFields(controller.tuning, SAVED_SETTINGS));
  // What came with another asset will come with it again.
  return changes && baseline && character !== baseline.character ? changesFrom(usual, changes) : changes;
}

function saveEntity(
  context: Context,
  setUp: SetUp,
  entity: Entity,
  placeOf: (graph: Graph) => number,
): GameEntity {
  const id = context.ids.of(entity);
  if (id === undefined) return setUp.identityOf(entity);
  const { character, animator } = entity;
  const first = setUp.baselineOf(entity);
  const baseline = setUp.has(entity) ? first : undefined;
  const persistent = componentsIn('game', context);
  const components = saveComponents(persistent, entity, id, gameSaveRefs(context));
  const lost = baseline?.components.filter((name) => entity[name as keyof Entity] === undefined) ?? [];
  const graph = animator?.graph;
  const isUsualGraph = baseline
    ? graph === baseline.graph ||
      (!!graph && !!baseline.graph && saveGraph(graph).digest === saveGraph(baseline.graph).digest)
    : !!graph && isDefaultGraph(graph);
  return {
    ...setUp.identityOf(entity),
    id,
    spawned: baseline ? undefined : true,
    ...savePlace(entity),
    settings: saveSettings(entity, baseline),
    character: character !== first.character ? character?.name : undefined,
    graph: graph && !isUsualGraph ? placeOf(graph) : undefined,
    look: baseline ? undefined : (saveRenderOptions(entity) ?? undefined),
    animation: saveAnimation(entity, baseline),
    components: Object.keys(components).length > 0 ? components : undefined,
    lost: lost.length > 0 ? lost : undefined,
  };
}

export function saveGame(context: Context, setUp: SetUp): SavedGame {
  bindComponents(context);
  setUp.noteNewcomers();
  const graphs = new Map<string, SavedFields>();
  const placeOf = (graph: Graph): number => {
    const { digest, definition, isDefault } = saveGraph(graph);
    return isDefault ? -1 : [...graphs.set(digest, definition).keys()].indexOf(digest);
  };
  const all = new Set([...setUp.entities, ...context.ids.list().map(([, entity]) => entity)]);
  const entities = [...all].map((entity) => saveEntity(context, setUp, entity, placeOf));
  const keys = entities.flatMap(({ key, id }) => (id === undefined ? [] : (key ?? [])));
  const twice = keys.find((key, index) => keys.indexOf(key) < index);
  if (twice !== undefined) throw new Error(`Two entities have the saveKey "${twice}". Give each its own.`);
  return sealGame({ time: context.clock.ticks * context.clock.dt, graphs: [...graphs.values()], entities });
}
