import type { RigidBody } from '@dimforge/rapier3d-compat';
import type { Color, Object3D, Quaternion, Vector3 } from 'three';
import type { ParameterDefinitions } from '../animation/graph/parameters.js';
import type { Animator } from '../animation/playback/animator.js';
import type { CharacterAsset } from '../import/index.js';
import type { Control, Controller, Transform } from '../character/index.js';
import type { CharacterView } from '../view/character-view.js';
import type { ActiveMode } from './modes.js';

/** A Rapier body that an `object3d` follows, with its pose at the last two ticks. */
export interface Follow {
  /** The body that is followed. */
  readonly body: RigidBody;
  /** @internal */
  readonly position: Vector3;
  /** @internal */
  readonly rotation: Quaternion;
  /** @internal */
  readonly previousPosition: Vector3;
  /** @internal */
  readonly previousRotation: Quaternion;
}

/** Marks an entity that shows what a server says of it, and decides nothing itself. */
export interface Remote {
  /** Leaves a prop to this side's own physics for the next `seconds`, as when the player carries it. */
  simulateFor(seconds: number): void;
}

/** The components that the simulation knows. Extend it, or augment it from a plug-in, to add your own. */
export interface Entity {
  /** Where its feet were at the last tick. */
  transform?: Transform;
  /** What a player or an AI wants of it. */
  control?: Control;
  /** Its capsule. */
  controller?: Controller;
  /** An entity that has this gets any of the other components of a character that it lacks. */
  character?: CharacterAsset;
  /** Its graph, and the actions that play over that. */
  animator?: Animator;
  /** The linked object, interpolated between ticks. */
  object3d?: Object3D;
  /** While true, it is drawn together with the other instanced characters of its asset. */
  instanced?: boolean;
  /** Multiplies the colours of its model. Change it at any time. */
  tint?: Color;
  /** While true, `sim.levelOfDetail` leaves it alone. */
  fullDetail?: boolean;
  /** Made by `sim.follow(object3d, body)`. */
  follow?: Follow;
  /** Its copy of its character's model, which is inside `object3d`. */
  characterView?: CharacterView;
  /** Made by `sim.setMode(entity, name)`. */
  movementMode?: ActiveMode;
  /** Tells it from others in saved games, whatever the order in which your set-up makes them. */
  saveKey?: string;
  /** On a client of `surefoot/net`, whatever is not predicted has this. Read only. */
  remote?: Remote;
}

/** The components that the core looks after itself. */
export const CORE_COMPONENTS: readonly (keyof Entity)[] = [
  'transform',
  'control',
  'controller',
  'character',
  'animator',
  'object3d',
  'instanced',
  'tint',
  'fullDetail',
  'follow',
  'characterView',
  'saveKey',
  'remote',
];

/** The components of every character, with or without a model. */
export type Capsule = Required<Pick<Entity, 'transform' | 'control' | 'controller'>>;

/** The components of whatever is animated. */
export interface Animated<Parameters extends ParameterDefinitions = ParameterDefinitions> {
  /** Plays its clips. */
  animator: Animator<Parameters>;
  /** The object that shows them. */
  object3d: Object3D;
}

/** The components of a character with a model. */
export interface Character<Parameters extends ParameterDefinitions = ParameterDefinitions>
  extends Capsule, Animated<Parameters>, Omit<Entity, keyof Capsule | keyof Animated | 'character'> {
  /** The shared asset that it was spawned from. */
  character: CharacterAsset;
}
