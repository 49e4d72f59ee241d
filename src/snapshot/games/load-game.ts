import { Quaternion, Vector3 } from 'three';
import type { GraphDefinition } from '../../animation/graph/definition.js';
import type { Graph } from '../../animation/graph/graph.js';
import { resizeBody } from '../../character/body.js';
import type { Controller } from '../../character/index.js';
import { createSettings, SAVED_SETTINGS } from '../../character/settings.js';
import { printable } from '../../common/printable.js';
import { loadFields, saveFields, type SavedFields } from '../../common/saved.js';
import type { Character, Entity, Follow } from '../../core/components.js';
import type { Context } from '../../core/context.js';
import { defaultGraphOf, isDefaultGraph } from '../../core/default-graphs.js';
import { readBody } from '../../core/follow.js';
import { swapCharacter } from '../../core/set-character.js';
import { buildGraph, createEntity, settingsFor } from '../../core/spawn.js';
import type { LoadResult } from '../../core/store.js';
import type { CharacterAsset } from '../../import/index.js';
import { assetsFor } from '../assets.js';
import { checkComponents, componentsIn, detachComponents, loadComponents } from '../components.js';
import type { Host } from '../host.js';
import { loadRenderOptions } from '../render-options.js';
import { backUp } from '../world-snapshot.js';
import { loadAnimation } from './animation.js';
import { unsealGame, type GameEntity, type GameState } from './format.js';
import { pairEntities } from './pair-entities.js';
import { gameLoadRefs } from './refs.js';
import { changesFrom, type Baseline, type SetUp } from './set-up.js';

const vector = (values: number[] | undefined): Vector3 => new Vector3().fromArray(values!);
const turn = (values: number[] | undefined): Quaternion => new Quaternion().fromArray(values!).normalize();

function findAsset(context: Context, name: string | undefined): CharacterAsset {
  const asset = assetsFor(context).find((known) => known.name === name);
  if (asset) return asset;
  throw new Error(
    `The saved game needs the asset ${printable(String(name))}, which is not loaded. ` +
      'Load it first, with that as its "name" option, and keep hold of it.',
  );
}

/** Makes one that came about in play. Only the game's own code can make a body or an animated object. */
function spawn(context: Context, saved: GameEntity): Entity | undefined {
  const { kind, name, key } = saved;
  if (!saved.spawned || kind === 'prop' || kind === 'animated') return undefined;
  if (kind === 'entity') return key === undefined ? {} : { saveKey: key };
  const character = kind === 'character' ? findAsset(context, saved.character ?? name) : undefined;
  return context.world.add(createEntity(context, { character, saveKey: key }));
}

function loadModel(
  context: Context,
  entity: Entity,
  saved: GameEntity,
  baseline: Baseline,
  game: GameState,
): void {
  const wanted = saved.character === undefined ? baseline.character : findAsset(context, saved.character);
  const character = entity.character && (wanted ?? entity.character);
  const clips = character?.clips ?? entity.animator!.clips;
  const definition = game.graphs[saved.graph ?? -1] as unknown as GraphDefinition | undefined;
  let graph: Graph | undefined = definition ? buildGraph(context, clips, definition) : baseline.graph;
  const isDefault = saved.graph === -1 || (saved.spawned ? !definition : graph && isDefaultGraph(graph));
  if (character && isDefault) graph = defaultGraphOf(character);
  else if (graph && graph.clips !== clips) graph = buildGraph(context, clips, graph.toJSON());
  if (character !== entity.character) swapCharacter(context, entity as Character, character!, { graph });
  else if (graph !== entity.animator!.graph) entity.animator!.setGraph(graph, { fade: 0 });
  if (saved.look) loadRenderOptions(entity, saved.look);
  loadAnimation(entity, saved.animation, baseline);
}

/** The settings that the entity would have with its asset, had play changed none. */
function usualSettings({ character }: Entity, saved: GameEntity, baseline: Baseline): SavedFields {
  const of = (asset?: CharacterAsset): SavedFields =>
    saveFields(createSettings(asset && settingsFor(asset)), SAVED_SETTINGS);
  if (saved.spawned) return of(character);
  if (character === baseline.character) return baseline.settings!;
  return { ...of(character), ...changesFrom(of(baseline.character), baseline.settings!) };
}

function loadCapsule(controller: Controller, saved: GameEntity, usual: SavedFields): void {
  const { tuning, state } = controller;
  loadFields(tuning, SAVED_SETTINGS, { ...usual, ...saved.settings });
  tuning.height = Math.max(tuning.height, 2 * tuning.radius);
  // It may be under a low ceiling, out of which a standing capsule would be pushed.
  state.crouching = !!saved.crouching;
  const crouchHeight = Math.max(Math.min(tuning.crouchHeight, tuning.height), 2 * tuning.radius);
  resizeBody(controller, tuning.radius, saved.crouching ? crouchHeight : tuning.height);
  controller.teleport(vector(saved.position), turn(saved.rotation));
  controller.velocity.copy(vector(saved.velocity));
}

function loadProp(follow: Follow, saved: GameEntity): void {
  const { body } = follow;
  if (!saved.position || !body.isValid()) return;
  body.setTranslation(vector(saved.position), true);
  body.setRotation(turn(saved.rotation), true);
  body.setLinvel(vector(saved.velocity), true);
  body.setAngvel(vector(saved.angularVelocity), true);
  readBody(follow);
  follow.previousPosition.copy(follow.position);
  follow.previousRotation.copy(follow.rotation);
}

function remove({ world, physics }: Context, entity: Entity): void {
  world.remove(entity);
  // The save has no such prop, so its body must not stay behind unseen.
  if (entity.follow?.body.isValid()) physics.removeRigidBody(entity.follow.body);
}

/** Returns the entity for each record that has one. Afterwards, they and the set-up's newcomers are all there is. */
function populate(context: Context, setUp: SetUp, game: GameState): Map<GameEntity, Entity> {
  const pairs = pairEntities(context, setUp, game.entities);
  const paired = new Set(pairs.values());
  for (const [, entity] of context.ids.list())
    if (!paired.has(entity) && !setUp.has(entity)) remove(context, entity);
  for (const saved of game.entities) {
    const entity = pairs.get(saved) ?? (saved.id === undefined ? undefined : spawn(context, saved));
    if (!entity) continue;
    if (saved.id === undefined) remove(context, entity);
    if (saved.id === undefined || entity.follow?.body.isValid() === false) pairs.delete(saved);
    else pairs.set(saved, context.world.add(entity));
  }
  setUp.noteNewcomers();
  return pairs;
}

function load(context: Context, setUp: SetUp, game: GameState): LoadResult {
  const { world, components, clock } = context;
  const pairs = populate(context, setUp, game);
  const refsOf = gameLoadRefs(new Map([...pairs].map(([{ id }, entity]) => [id!, entity])));
  const persistent = componentsIn('game', context);
  clock.load({ ticks: Math.round(game.time * clock.tickRate), ticksOwed: 0 });
  for (const [saved, entity] of pairs) {
    const baseline = setUp.baselineOf(entity) as Baseline | undefined;
    const values = saved.components ?? {};
    // One that this version's set-up gives, and that the save has never heard of, stays as it is.
    const isNew = (name: string): boolean =>
      !(name in values) &&
      !saved.lost?.includes(name) &&
      !!baseline?.components.includes(name) &&
      setUp.has(entity);
    const loaded = persistent.filter(({ name }) => !isNew(name));
    detachComponents(loaded, entity);
    if (entity.animator) loadModel(context, entity, saved, baseline!, game);
    if (entity.controller) loadCapsule(entity.controller, saved, usualSettings(entity, saved, baseline!));
    if (entity.follow) loadProp(entity.follow, saved);
    loadComponents(loaded, entity, saved.id!, values, refsOf);
  }
  context.physics.propagateModifiedBodyPositionsToColliders();
  for (const entity of pairs.values()) {
    world.reindex(entity);
    components.sync(entity);
  }
  const missing = game.entities.filter((saved) => saved.id !== undefined && !pairs.has(saved));
  return { missing: missing.map(({ key, name, kind }) => key ?? name ?? kind) };
}

export function loadGame(host: Host, setUp: SetUp, given: unknown): LoadResult {
  const { context } = host;
  const game = unsealGame(given);
  for (const { components = {} } of game.entities) checkComponents(componentsIn('game', context), components);
  const undo = backUp(host);
  setUp.end();
  try {
    return load(context, setUp, game);
  } catch (error) {
    undo();
    throw error;
  }
}
