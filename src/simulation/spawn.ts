import type { ColorRepresentation, Object3D, QuaternionLike, Vector3Like } from 'three';
import { fastestGait, topSpeed } from '../animation/graph/default-graph.js';
import type { GraphDefinition } from '../animation/graph/definition.js';
import { clipsOf, createGraph, Graph } from '../animation/graph/graph.js';
import type { ParameterDefinitions } from '../animation/graph/parameters.js';
import { Animator } from '../animation/playback/animator.js';
import type { ControllerOptions, ControllerWorld } from '../character/index.js';
import { checkQuaternion, checkVector } from '../common/checks.js';
import { checkOptionNames } from '../common/unknown-name.js';
import type { CharacterAsset } from '../import/index.js';
import { CharacterView } from '../view/character-view.js';
import { LinkedObject } from '../view/linked-object.js';
import type { Capsule, Character } from './components.js';
import { defaultGraphOf } from './default-graphs.js';
import { createLooks } from './looks.js';
import type { Context } from './schedule.js';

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
}

export const SPAWN_OPTIONS: readonly (keyof SpawnOptions)[] = [
  'character',
  'position',
  'rotation',
  'controller',
  'rootMotion',
  'graph',
  'modelOffset',
  'instanced',
  'tint',
  'fullDetail',
];

/** The settings that a character's size and gaits suggest, where the user gave none. */
function settingsFor(character: CharacterAsset, own: ControllerOptions = {}): ControllerOptions {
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

/** Makes a capsule and its components. If an option is bad, it throws and makes nothing. */
export function createCapsule(controllers: ControllerWorld, options: SpawnOptions): Capsule {
  const { character, position, rotation, rootMotion = options.controller?.rootMotion } = options;
  // Adding members to a spread is many times slower.
  const settings = Object.assign(
    {},
    options.controller,
    character && settingsFor(character, options.controller),
  );
  settings.rootMotion = rootMotion;
  const controller = controllers.create({ position, rotation, settings });
  return { transform: controller.transform, control: controller.control, controller };
}

export function createAnimator(character: CharacterAsset, graph?: SpawnOptions['graph']): Animator {
  const clips = clipsOf(character);
  if (character.disposed) throw new Error(`${character.name} was spawned after dispose(). Load it again.`);
  if (graph === undefined) return new Animator(clips, defaultGraphOf(character));
  return new Animator(clips, graph instanceof Graph ? graph : createGraph(clips, graph));
}

/** Makes the animator's view, and puts its model in `object3d`. */
export function createModel({ views, presenter }: Context, animator: Animator, object3d: Object3D): Object3D {
  const view = new CharacterView(animator, presenter);
  views.set(animator, view);
  object3d.add(view.model);
  return view.model;
}

/** Makes all of a character's components. The capsule comes last, so that a bad option leaves nothing behind. */
export function createCharacter(
  context: Context,
  character: CharacterAsset,
  options: SpawnOptions,
): Character {
  const { modelOffset = {} } = options;
  checkOptionNames('modelOffset', modelOffset, ['position', 'rotation']);
  const looks = createLooks(options);
  const animator = createAnimator(character, options.graph);
  const object3d = new LinkedObject();
  const model = createModel(context, animator, object3d);
  if (modelOffset.position) model.position.copy(checkVector('modelOffset.position', modelOffset.position));
  if (modelOffset.rotation) {
    const { x, y, z, w } = checkQuaternion('modelOffset.rotation', modelOffset.rotation);
    model.quaternion.set(x, y, z, w).normalize();
  }
  const { transform, control, controller } = createCapsule(context.controllers, options);
  return Object.assign({ character, animator, object3d, transform, control, controller }, looks);
}
