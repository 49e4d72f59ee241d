import type { RigidBody, World as PhysicsWorld } from '@dimforge/rapier3d-compat';
import { World } from 'miniplex';
import type { Color, ColorRepresentation, Object3D, Vector3Like } from 'three';
import type { ClipSource } from '../animation/clip/clip-source.js';
import type { ParameterDefinitions } from '../animation/graph/parameters.js';
import type { PoseStep } from '../animation/pose/pose.js';
import { checkFlag } from '../animation/playback/playback-options.js';
import { checkNumber, describe } from '../common/checks.js';
import { checkOptionNames } from '../common/unknown-name.js';
import { claimWorld, ownRapier, type RapierModule } from '../compat/rapier-copy.js';
import { stepPhysics } from '../compat/rapier-shortcuts.js';
import type { CharacterAsset } from '../import/index.js';
import { DetailJudge } from '../view/detail.js';
import { createAnimated, type AnimateOptions } from './animate.js';
import { createApp } from './app.js';
import { checkCharacter, type Subject } from './check-character.js';
import { Clock } from './clock.js';
import type { Animated, Capsule, Character, Entity } from './components.js';
import { Context } from './context.js';
import type { SimulationEvents } from './events.js';
import { createFollower, type Follower } from './follow.js';
import { resolveLevelOfDetail, type LevelOfDetail } from './level-of-detail.js';
import type { Level, LevelOptions } from './level/levels.js';
import { watchEntities } from './life-cycle.js';
import { installModes, setMode } from './modes.js';
import { Phases } from './phases.js';
import type { App, Plugin } from './plugin.js';
import { raycast, type RaycastHit, type RaycastOptions } from './raycast.js';
import { checkStage, type Stage } from './schedule.js';
import { swapCharacter, type SetCharacterOptions } from './set-character.js';
import { createEntity, type SpawnOptions } from './spawn.js';
import { stepCharacter } from './step-character.js';
import type { LoadResult, SavedGame, SnapshotOptions, Store } from './store.js';

/** The options of `createSimulation`. */
export interface SimulationOptions<E extends Entity = Entity> {
  /** Linked objects are added here. Leave it out to run headless. */
  scene?: Object3D;
  /** Your own Rapier world. Default a new one, with Earth's gravity. */
  physics?: PhysicsWorld;
  /** Another copy or build of Rapier, as a whole module: the one that made `physics`, if you give that. Default the peer. */
  rapier?: RapierModule;
  /** Your own miniplex world, which may hold your own components. Default a new one. */
  world?: World<E>;
  /** Ticks per second. Default 60. */
  tickRate?: number;
  /** Installed in order. Default none. */
  plugins?: readonly Plugin[];
}

/** The options of `sim.stepCharacter`. */
export interface StepCharacterOptions {
  /** Whether its events reach handlers and `onEnd`. Default false, since a replay has raised them once already. */
  events?: boolean;
}

const EARTH_GRAVITY = 9.81;
const BEFORE_PHYSICS: readonly Stage[] = ['control', 'animation', 'rootMotion', 'beforePhysics'];
const AFTER_PHYSICS: readonly Stage[] = ['afterPhysics'];
const FRAME: readonly Stage[] = ['frame'];

/** Characters, their physics and their linked objects, on one fixed tick. */
export class Simulation<E extends Entity = Entity> {
  /** The miniplex world of its entities. `world.remove(entity)` despawns one. */
  readonly world: World<E>;
  /** The Rapier world. It is the same object for life, through `restore` too. */
  readonly physics: PhysicsWorld;
  /** The copy of Rapier that made `physics`. Shapes, colliders and joints for that world must come from it. */
  readonly rapier: RapierModule;
  /** While paused, `update` presents but runs no tick. `step` still runs one. */
  paused = false;
  /** If set, it is told how long each system took, and Rapier's step, each time that they run. */
  profiler: ((system: string, milliseconds: number) => void) | undefined;
  private readonly context: Context;
  private readonly app: App;
  private readonly phases: Phases;
  private readonly installed = new Map<string, { plugin: Plugin; api: unknown }>();
  private scale = 1;

  /** @internal */
  constructor({ scene, physics, rapier = ownRapier, world, tickRate = 60 }: SimulationOptions<E>) {
    const clock = new Clock(tickRate);
    this.physics = physics ?? new rapier.World({ x: 0, y: -EARTH_GRAVITY, z: 0 });
    claimWorld(this.physics, (this.rapier = rapier));
    this.world = world ?? new World<E>();
    this.context = new Context(this.world as unknown as World<Entity>, this.physics, scene, clock);
    this.phases = new Phases(this.context, !physics);
    this.app = createApp(this as unknown as Simulation, this.context);
    watchEntities(this.context, this);
    installModes(this.app);
  }

  /** The length of a tick, in seconds. */
  get dt(): number {
    return this.context.clock.dt;
  }

  /** How many ticks have been completed. */
  get tick(): number {
    return this.context.clock.ticks;
  }

  /** True during `restore` and `restoreCharacter`, so that a listener can tell those from a spawn or a despawn. */
  get restoring(): boolean {
    return this.context.isRestoring;
  }

  /** Whether `dispose` has been called. Every other method then throws. */
  get disposed(): boolean {
    return this.context.isDisposed;
  }

  /** How far the frame last presented is from the tick before last (0) to the last (1). */
  get alpha(): number {
    return this.context.alpha;
  }

  /** Scales the time given to `update`, for slow motion. Ticks keep their length, and come less often. Default 1. */
  get timeScale(): number {
    return this.scale;
  }

  set timeScale(scale: number) {
    this.scale = checkNumber('timeScale', scale, 0, 100);
  }

  /**
   * Poses characters that are small or off screen less often, and without IK. It never changes where they go, or
   * their events. To change a setting, assign a new object. Default undefined, which is off.
   *
   * @example
   * sim.levelOfDetail = { camera };
   */
  get levelOfDetail(): LevelOfDetail | undefined {
    return this.context.presenter.judge?.rules;
  }

  set levelOfDetail(settings: LevelOfDetail | undefined) {
    this.context.presenter.judge = settings ? new DetailJudge(resolveLevelOfDetail(settings)) : undefined;
  }

  /** Makes static colliders from every mesh in `object3d`, where it stands now. */
  addLevel(object3d: Object3D, options?: LevelOptions): Level {
    this.checkAlive('addLevel');
    return this.context.levels.add(object3d, options);
  }

  /** Adds a character that has a `tint`, as every instanced one does. */
  spawn<const Parameters extends ParameterDefinitions = Record<never, never>>(
    options: SpawnOptions<Parameters> & { character: CharacterAsset } & (
        { instanced: true } | { tint: ColorRepresentation }
      ),
  ): Omit<E, 'animator'> & Character<Parameters> & { tint: Color };
  /** Adds a character. `sim.world.remove(entity)` despawns it and frees what it held. */
  spawn<const Parameters extends ParameterDefinitions = Record<never, never>>(
    options: SpawnOptions<Parameters> & { character: CharacterAsset },
  ): Omit<E, 'animator'> & Character<Parameters>;
  /** Adds a bare capsule, with no model. */
  spawn(options?: SpawnOptions): E & Capsule;
  spawn(options: SpawnOptions = {}): object {
    this.checkAlive('spawn');
    return this.context.world.add(createEntity(this.context, options));
  }

  /**
   * Plays clips on any object, where it stands and with no capsule. A material that they animate is
   * copied first, so that other meshes that share it do not change.
   *
   * @example
   * sim.animate(door, gltf.animations).animator.play('Open');
   */
  animate<const Parameters extends ParameterDefinitions = Record<never, never>>(
    object3d: Object3D,
    clips: readonly ClipSource[],
    options?: AnimateOptions<Parameters>,
  ): Omit<E, 'animator'> & Animated<Parameters>;
  animate(object3d: Object3D, clips: readonly ClipSource[], options: AnimateOptions = {}): object {
    this.checkAlive('animate');
    return this.context.world.add(createAnimated(this.context, object3d, clips, options));
  }

  /** Keeps a prop's object on its body, interpolated as characters are, until the entity or the body is removed. */
  follow(object3d: Object3D, body: RigidBody): E & Follower {
    this.checkAlive('follow');
    return this.world.add(createFollower(object3d, body) as E & Follower);
  }

  /**
   * Gives a character another model, with a new `animator`. Its entity, capsule, velocity and pose steps stay.
   * Settings that came from the old asset, such as its height and top speed, follow the new one.
   */
  setCharacter(entity: Subject, character: CharacterAsset, options: SetCharacterOptions = {}): void {
    const checked = checkCharacter('setCharacter', this, entity);
    this.context.components.sync(checked);
    swapCharacter(this.context, checked, character, options);
    this.context.components.sync(checked);
  }

  /** Puts a character in a mode that a plug-in has registered, or with null, gives it back to the built-in rules. */
  setMode(entity: Pick<Entity, 'controller'>, name: string | null): void {
    this.checkAlive('setMode');
    if (!this.context.queries.controlled.has(entity))
      throw new TypeError('setMode() got no character of this simulation. Give the result of sim.spawn().');
    setMode(this.context, entity, name);
  }

  /** Installs a plug-in, unless it is installed already. Returns what its `install` did. */
  use<Api>(plugin: Plugin<Api>): Api {
    this.checkAlive('use');
    if (typeof plugin?.install !== 'function' || typeof plugin.name !== 'string')
      throw new TypeError(
        `A plug-in is ${describe(plugin)}. Give an object with a name and an install function.`,
      );
    const known = this.installed.get(plugin.name);
    if (known?.plugin === plugin) return known.api as Api;
    if (known) throw new Error(`Another plug-in is called "${plugin.name}". Give this one another name.`);
    const api = plugin.install(this.app);
    this.installed.set(plugin.name, { plugin, api });
    return api;
  }

  /** The first solid thing along a ray. On a character with hit boxes, that is a limb and never its capsule. */
  raycast(origin: Vector3Like, direction: Vector3Like, options?: RaycastOptions): RaycastHit<E> | undefined {
    this.checkAlive('raycast');
    return raycast(this.context, origin, direction, options) as RaycastHit<E> | undefined;
  }

  /** Runs `system` at `stage` of every tick or frame, with its length in seconds. Returns its remover. */
  addSystem(stage: Stage, system: (dt: number, sim: this) => void): () => void {
    this.checkAlive('addSystem');
    checkStage(stage);
    if (typeof system !== 'function')
      throw new TypeError(`The system for "${stage}" is ${describe(system)}. Give a function.`);
    return this.context.schedule.addGameSystem(stage, (dt) => system(dt, this));
  }

  /**
   * Runs `step` on a character's pose in every frame, after the animator and after steps of a lower `order`.
   * It changes what is drawn, and never where the character goes. Returns its remover.
   *
   * @example
   * sim.addPoseStep(hero, (pose) => pose.rotate('Head', nod));
   */
  addPoseStep(entity: Pick<Entity, 'animator'>, step: PoseStep, order = 0): () => void {
    this.checkAlive('addPoseStep');
    const { events } = this.context;
    const view = (entity as Entity | undefined)?.characterView;
    if (!view) throw new TypeError('addPoseStep() got an entity with no model. Spawn it with a character.');
    if (typeof step !== 'function')
      throw new TypeError(`The pose step is ${describe(step)}. Give a function.`);
    const guarded: PoseStep = (pose, seconds) => {
      try {
        step(pose, seconds);
      } catch (error) {
        events.report(error);
      }
    };
    return view.addStep(guarded, checkNumber("The pose step's order", order));
  }

  /** Calls `handler` at the end of each tick that raises the event. It may spawn and remove. Returns its remover. */
  on<Type extends keyof SimulationEvents>(
    type: Type,
    handler: (event: SimulationEvents<E>[Type]) => void,
  ): () => void {
    this.checkAlive('on');
    return this.context.events.on(type, handler);
  }

  /** Runs the ticks that fall due in a frame of `seconds`, then presents. A long pause counts as 0.25 s. */
  update(seconds: number): void {
    this.phases.check('update', 'idle');
    for (
      let due = this.context.clock.advance(seconds, this.paused ? 0 : this.scale);
      due > 0 && !this.disposed;
      due--
    )
      this.step();
    if (!this.disposed) this.present(this.context.clock.alpha, this.context.clock.clamp(seconds));
  }

  /** Runs one tick, and presents nothing. */
  step(): void {
    this.phases.check('step', 'idle');
    this.beforePhysics();
    if (this.disposed) return;
    const start = this.profiler ? performance.now() : 0;
    stepPhysics(this.physics);
    this.profiler?.('stepRapier', performance.now() - start);
    this.afterPhysics();
  }

  /** The first half of a tick, for a loop that steps Rapier itself. It sets `physics.timestep` to the tick's. */
  beforePhysics(): void {
    this.phases.check('beforePhysics', 'idle');
    this.physics.timestep = this.dt;
    this.context.events.isInTick = true;
    this.phases.run(BEFORE_PHYSICS, this.dt, 'physics', this.profiler);
  }

  /** The second half of a tick, after your own `physics.step()`. */
  afterPhysics(): void {
    this.phases.check('afterPhysics', 'physics');
    this.phases.run(AFTER_PHYSICS, this.dt, 'idle', this.profiler);
    this.context.clock.ticks++;
  }

  /** Places linked objects at `alpha`, from the tick before last (0) to the last (1). `frame` systems get `seconds`. */
  present(alpha = 1, seconds = this.dt): void {
    this.phases.check('present', 'idle');
    this.context.alpha = checkNumber('The alpha given to present()', alpha, 0, 1);
    checkNumber('The time given to present(), in seconds,', seconds, 0);
    this.phases.run(FRAME, seconds, 'idle', this.profiler);
  }

  /** The whole simulation as bytes, between ticks. It changes nothing. */
  snapshot(options: SnapshotOptions = {}): Uint8Array {
    return this.withStore('snapshot', (store) => store.snapshot(options));
  }

  /**
   * Goes back, or on, to a snapshot of this simulation or another. Entities, bodies and colliders that you hold stay
   * the same objects. Bytes that are cut, corrupt or do not fit are refused, and nothing changes.
   *
   * @example
   * const bytes = sim.snapshot();
   * sim.step();
   * sim.restore(bytes);
   */
  restore(bytes: Uint8Array): void {
    this.withStore('restore', (store) => store.restore(bytes));
  }

  /** One character's capsule, animator and predicted components, as bytes. It throws while the character is a fallen ragdoll. */
  snapshotCharacter(entity: Capsule): Uint8Array {
    return this.withStore('snapshotCharacter', (store) => store.snapshotCharacter(entity));
  }

  /** Gives a character the state from `snapshotCharacter`, of this simulation or another. Nothing else changes. */
  restoreCharacter(entity: Capsule, bytes: Uint8Array): void {
    this.withStore('restoreCharacter', (store) => store.restoreCharacter(entity, bytes));
  }

  /** Runs one tick of one character while all else stands still. Only predicted systems run, and `tick` stays. */
  stepCharacter(entity: Capsule, options: StepCharacterOptions = {}): void {
    this.checkAlive('stepCharacter');
    checkOptionNames('stepCharacter()', options, ['events']);
    checkFlag('The option "events"', options.events);
    this.phases.betweenTicks('stepCharacter', () =>
      stepCharacter(this.context, entity, options.events ?? false),
    );
  }

  /** The state of play as plain JSON, with no level and no setting that your set-up gave. It outlives changes to the game. */
  save(): SavedGame {
    return this.withStore('save', (store) => store.save());
  }

  /**
   * Loads a saved game, or its JSON text, once your set-up code has run. One that is cut, corrupt or newer is
   * refused, and nothing changes.
   *
   * @example
   * localStorage.setItem('game', JSON.stringify(sim.save()));
   * sim.load(localStorage.getItem('game')!);
   */
  load(saved: SavedGame | string): LoadResult {
    return this.withStore('load', (store) => store.load(saved));
  }

  /** The number by which snapshots know an entity, in any process. Undefined if it is removed, or is only yours. */
  idOf(entity: object): number | undefined {
    this.checkAlive('idOf');
    return this.context.ids.of(entity);
  }

  /** The entity that has this id now: see `idOf`. */
  entityOf(id: number): E | undefined {
    this.checkAlive('entityOf');
    return this.context.ids.entity(id) as E | undefined;
  }

  /** Frees what the simulation made, and never a world that you brought. */
  dispose(): void {
    this.phases.dispose();
  }

  private withStore<Result>(method: string, work: (store: Store) => Result): Result {
    this.checkAlive(method);
    const { store } = this.context;
    if (store) return this.phases.betweenTicks(method, () => work(store));
    throw new Error(`${method}() needs a plug-in. Create the simulation with { plugins: [snapshots] }.`);
  }

  private checkAlive(method: string): void {
    this.phases.checkAlive(method);
  }
}
