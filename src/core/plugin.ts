import type { ImpulseJoint, RigidBody } from '@dimforge/rapier3d-compat';
import type { With, World } from 'miniplex';
import type { Object3D } from 'three';
import type { NodeKind } from '../animation/index.js';
import type { ControllerEvents } from '../character/index.js';
import type { Saved, SavedFields } from '../common/saved.js';
import type { Instancer } from '../view/index.js';
import type { Entity } from './components.js';
import type { Context } from './context.js';
import type { PluginEvents } from './events.js';
import type { Mode } from './modes.js';
import type { RayQuery } from './raycast.js';
import type { LoadRefs, SaveRefs } from './refs.js';
import type { Stage } from './schedule.js';
import type { Simulation } from './simulation.js';

/** A feature, which `createSimulation({ plugins })` or `sim.use` installs. */
export interface Plugin<Api = unknown> {
  /** No two plug-ins of a simulation share one. */
  readonly name: string;
  /** Called once for each simulation. `sim.use` returns the result. */
  install(app: App): Api;
}

/** A system of a plug-in. */
export interface SystemOptions<Names extends keyof Entity = keyof Entity> {
  /** What the profiler, `after` and `before` call it. */
  name: string;
  /** When it runs. Unless `after` or `before` says otherwise, that is just before those of `sim.addSystem`. */
  stage: Stage;
  /** The system of the same stage that it follows. */
  after?: string;
  /** The system of the same stage that it precedes. */
  before?: string;
  /** It gets the entities that have all of these, and is skipped while there are none. Default `['controller']`. */
  with?: readonly Names[];
  /** It also runs in `stepCharacter`, on that one character, so it must change nothing else. Default false. */
  predicted?: boolean;
  /** A predicted system leaves out the characters that a server moves, unless this is true. Default false. */
  remote?: boolean;
  /** `entities` are those that matched as it began, lowest id first. `dt` is in seconds. */
  run(entities: readonly With<Entity, Names>[], dt: number): void;
}

/** How a component is set up, cleaned up and saved. */
export interface ComponentHooks<Value> {
  /** The other components that `attach` needs. Default none. */
  with?: readonly (keyof Entity)[];
  /**
   * Runs when an entity has this component and those of `with`, and again when any of them is replaced or a restore
   * loads it. Its result runs before that, and when any of them, or the entity, goes. That must not add or remove
   * components, which miniplex cannot do in the middle of a removal.
   */
  attach?(entity: Entity, value: Value): (() => void) | void;
  /** Gives the value as plain data, or undefined to leave it out. Without it, nothing saves or restores the value. */
  save?(value: Value, refs: SaveRefs): Saved | undefined;
  /** Undoes `save`. It must go on reading what earlier versions of it saved. */
  load?(saved: Saved, refs: LoadRefs<Value>): Value;
  /** Whether `snapshotCharacter` has it too. Default true. */
  predicted?: boolean;
  /** Whether saved games have it too. Default true. */
  persistent?: boolean;
  /**
   * Gives what clients are told of the value, or undefined to tell them nothing. It is sent whenever it changes. The
   * player who predicts the entity gets all that `save` gives. With false, each side keeps its own. Default: `save`.
   */
  share?: false | ((value: Value, refs: SaveRefs) => Saved | undefined);
  /**
   * On a client, adds or updates the component from what `share` gave. `age` is the seconds since that changed on the
   * server. Default: the value is replaced by what `load` gives.
   */
  follow?(entity: Entity, shared: Saved, age: number, refs: LoadRefs<Value>): void;
  /** The shared numbers change steadily. They are rounded to 1/4096, and followed on every tick between updates. Default false. */
  smooth?: boolean;
}

/** How an event that has yet to be delivered is saved, if it holds more than plain data, vectors and entities. */
export interface EventHooks<Details> {
  /** Gives the details as plain data. */
  save(details: Details, refs: SaveRefs): SavedFields;
  /** Undoes `save`. Undefined drops the event. */
  load(saved: SavedFields, refs: LoadRefs): Details | undefined;
}

/** What an event of a plug-in carries, beside its entity. */
export type EventDetails<Type extends keyof PluginEvents> = Omit<PluginEvents[Type], 'entity'>;

/** What a plug-in is given to add itself to a simulation. */
export interface App {
  /** The simulation. */
  readonly sim: Simulation;
  /** Its entities. */
  readonly world: World<Entity>;
  /** The scene that it was given, if any. */
  readonly scene: Object3D | undefined;
  /** @internal */
  readonly context: Context;
  /** Adds a system. Returns its remover. */
  system<const Names extends keyof Entity = 'controller'>(system: SystemOptions<Names>): () => void;
  /** Registers a component. An entity that has one with `save` gets an id, and is in snapshots and saved games. */
  component<Value>(name: string, hooks: ComponentHooks<Value>): void;
  /** Registers an event for `sim.on`. Returns what raises it, to be delivered at the end of the tick. */
  event<Type extends keyof PluginEvents>(
    type: Type,
    hooks?: EventHooks<EventDetails<Type>>,
  ): (entity: Entity, details: EventDetails<Type>) => void;
  /** Registers a way of moving, for `sim.setMode`. */
  mode<State extends object>(name: string, mode: Mode<State>): void;
  /** Registers a kind of graph node, for the definitions given to `spawn`, `animate` and `setGraph`. */
  node<Options, State>(type: string, kind: NodeKind<Options, State>): void;
  /** Has `sim.raycast` ask this first, for colliders that Rapier's own search would miss or misreport. */
  raycaster(cast: (ray: RayQuery) => void): void;
  /** Says how `instanced` characters are drawn. A simulation has one such plug-in. */
  instancer(createGroup: Instancer): void;
  /** Hears of each `hit` as it happens in a whole tick. Note it, and act in a system. */
  onHit(handler: (entity: Entity, hit: ControllerEvents['hit']) => void): void;
  /** Runs `cleanUp` when the simulation is disposed of. */
  onDispose(cleanUp: () => void): void;
  /** Removes bodies with the joints between them, at any time, and keeps snapshots exact. */
  removeBodies(bodies: readonly RigidBody[], joints: readonly ImpulseJoint[]): void;
  /** Raises the `error` event, or logs the error if nobody listens. */
  report(error: unknown): void;
}
