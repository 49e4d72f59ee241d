import type { ColorRepresentation, QuaternionLike, Vector3Like } from 'three';
import type { ClipSet } from '../animation/clip/clip-set.js';
import { fastestGait, topSpeed } from '../animation/graph/default-graph.js';
import type { GraphDefinition } from '../animation/graph/definition.js';
import { clipsOf, createGraph, Graph } from '../animation/graph/graph.js';
import type { ParameterDefinitions } from '../animation/graph/parameters.js';
import { Animator } from '../animation/playback/animator.js';
import { checkFlag } from '../animation/playback/playback-options.js';
import type { ControllerOptions, ControllerSettings, ControllerWorld } from '../character/index.js';
import { createSettings } from '../character/settings.js';
import { checkQuaternion, checkVector, describe } from '../common/checks.js';
import { checkOptionNames } from '../common/unknown-name.js';
import type { CharacterAsset } from '../import/index.js';
import { CharacterView, NO_INSTANCER } from '../view/character-view.js';
import { LinkedObject } from '../view/linked-object.js';
import type { Capsule, Character, Entity } from './components.js';
import { defaultGraphOf } from './default-graphs.js';
import { createRenderOptions } from './render-options.js';
import type { Context } from './context.js';

/** The options of `sim.spawn`. */
export interface SpawnOptions<Parameters extends ParameterDefinitions = ParameterDefinitions> {
  /** Leave it out for a bare capsule. */
  character?: CharacterAsset;
  /** Of the feet. Default the origin. */
  position?: Vector3Like;
  /** Default facing +Z. */
  rotation?: QuaternionLike;
  /** The settings to change from their defaults. */
  controller?: ControllerOptions;
  /** Gives an animal a collider as long as its body, and turns it on an arc: it sets `front`, `back` and `turnRadius`. Default false. */
  longBody?: boolean;
  /** Whether root motion moves the character. If false, input does. Default true. */
  rootMotion?: boolean;
  /** A definition is built anew for each spawn: use `createGraph` to share one. Default: made from the clips. */
  graph?: Graph<Parameters> | GraphDefinition<Parameters>;
  /** Where the model stands, from the capsule's feet and in the character's frame. Default: right there. */
  modelOffset?: { position?: Vector3Like; rotation?: QuaternionLike };
  /** Draws it together with the other instanced characters of its asset, in one call for each mesh. Default false. */
  instanced?: boolean;
  /** Multiplies the colours of its model. Default white, which changes nothing. */
  tint?: ColorRepresentation;
  /** Keeps `sim.levelOfDetail` from skipping its poses or its IK. Default false. */
  fullDetail?: boolean;
  /** Tells it from others in saved games, whatever the order in which they are spawned. Default none. */
  saveKey?: string;
}

const SPAWN_OPTIONS: readonly (keyof SpawnOptions)[] = [
  'character',
  'position',
  'rotation',
  'controller',
  'longBody',
  'rootMotion',
  'graph',
  'modelOffset',
  'instanced',
  'tint',
  'fullDetail',
  'saveKey',
];

/** The settings that a character's size and gaits suggest, where the user gave none. */
export function settingsFor(character: CharacterAsset, own: ControllerOptions = {}): ControllerOptions {
  const speed = topSpeed(character);
  const crouchSpeed = fastestGait(character.clips, character.roles.crouchGaits);
  const height = own.height ?? Math.max(character.height, 2 * (own.radius ?? 0));
  return {
    height,
    radius: own.radius ?? Math.min(character.radius, height / 2),
    groundMaxSpeed: own.groundMaxSpeed ?? speed,
    airMaxSpeed: own.airMaxSpeed ?? speed,
    crouchSpeedFactor: own.crouchSpeedFactor ?? (crouchSpeed > 0 ? crouchSpeed / speed : undefined),
  };
}

/** A galloping animal reaches this many times as far ahead as one at rest. */
const STRETCH = 1.1;

/** The settings that `longBody` stands for. A tail is left out, since it is soft. */
export function longBodyOf({
  extent,
  radius,
  rig,
}: CharacterAsset): Record<'front' | 'back' | 'turnRadius', number> {
  const behindFeet = Math.max(...rig.feet.map((foot) => radius - rig.restPosition(foot).z));
  const back = rig.feet.length > 2 ? Math.min(extent.back, behindFeet) : extent.back;
  const front = STRETCH * extent.front;
  return { front, back, turnRadius: (front + back) / 2 };
}

function chooseSettings(options: SpawnOptions): ControllerOptions {
  const { character, rootMotion = options.controller?.rootMotion } = options;
  // Adding members to a spread is many times slower.
  const settings = Object.assign(
    options.longBody ? longBodyOf(character!) : {},
    options.controller,
    character && settingsFor(character, options.controller),
  );
  settings.rootMotion = rootMotion;
  return settings;
}

/** Every setting that `sim.spawn` would give a capsule with these options. It throws if one is bad. */
export function resolveSettings(options: SpawnOptions): ControllerSettings {
  return createSettings(chooseSettings(options));
}

/** Makes a capsule and its components. If an option is bad, it throws and makes nothing. */
export function createCapsule(controllers: ControllerWorld, options: SpawnOptions): Capsule {
  const { position, rotation } = options;
  const controller = controllers.create({ position, rotation, settings: chooseSettings(options) });
  return { transform: controller.transform, control: controller.control, controller };
}

export function buildGraph({ nodeKinds }: Context, clips: ClipSet, definition: GraphDefinition): Graph {
  return createGraph(clips, definition, { nodes: nodeKinds });
}

export function createAnimator(
  context: Context,
  character: CharacterAsset,
  graph?: SpawnOptions['graph'],
): Animator {
  const clips = clipsOf(character);
  if (character.disposed) throw new Error(`${character.name} was spawned after dispose(). Load it again.`);
  if (graph === undefined) return new Animator(clips, defaultGraphOf(character));
  return new Animator(clips, graph instanceof Graph ? graph : buildGraph(context, clips, graph));
}

export function createView(
  { presenter }: Context,
  animator: Animator,
  modelOffset: SpawnOptions['modelOffset'] = {},
): CharacterView {
  checkOptionNames('modelOffset', modelOffset, ['position', 'rotation']);
  const view = new CharacterView(animator, presenter);
  if (modelOffset.position)
    view.model.position.copy(checkVector('modelOffset.position', modelOffset.position));
  if (modelOffset.rotation) {
    const { x, y, z, w } = checkQuaternion('modelOffset.rotation', modelOffset.rotation);
    view.model.quaternion.set(x, y, z, w).normalize();
  }
  return view;
}

/** Makes all of a character's components. The capsule comes last, so that a bad option leaves nothing behind. */
function createCharacter(context: Context, character: CharacterAsset, options: SpawnOptions): Character {
  const renderOptions = createRenderOptions(options);
  if (options.instanced && !context.presenter.instancer) throw new Error(NO_INSTANCER);
  const animator = createAnimator(context, character, options.graph);
  const characterView = createView(context, animator, options.modelOffset);
  const object3d = new LinkedObject();
  const { transform, control, controller } = createCapsule(context.controllers, options);
  return Object.assign(
    { character, animator, object3d, transform, control, controller, characterView },
    renderOptions,
  );
}

/** The components of what `sim.spawn` was asked for. */
export function createEntity(context: Context, options: SpawnOptions): Entity {
  checkOptionNames('spawn()', options, SPAWN_OPTIONS);
  const { character, graph, modelOffset, saveKey } = options;
  if (saveKey !== undefined && typeof saveKey !== 'string')
    throw new TypeError(`saveKey is ${describe(saveKey)}. Give a string.`);
  checkFlag('The option "longBody"', options.longBody);
  if (character === undefined) {
    if (options.longBody)
      throw new TypeError(
        'spawn() got longBody for no model. Give a character, or the settings "front" and "back".',
      );
    if (graph ?? modelOffset)
      throw new TypeError('spawn() got a graph or a model offset for no model. Give a character too.');
    if (options.instanced || options.fullDetail || options.tint !== undefined)
      throw new TypeError('spawn() got instanced, tint or fullDetail for no model. Give a character too.');
  }
  const entity: Entity =
    character === undefined
      ? createCapsule(context.controllers, options)
      : createCharacter(context, character, options);
  if (saveKey !== undefined) entity.saveKey = saveKey;
  return entity;
}
