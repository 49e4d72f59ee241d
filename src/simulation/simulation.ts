import { World as PhysicsWorld, type RigidBody } from '@dimforge/rapier3d-compat';
import { World } from 'miniplex';
import type { Color, ColorRepresentation, Object3D, Vector3Like } from 'three';
import type { ClipSource } from '../animation/clip/clip-source.js';
import type { ParameterDefinitions } from '../animation/graph/parameters.js';
import type { PoseStep } from '../animation/pose/pose.js';
import { ControllerWorld, type Controller, type ControllerEvents } from '../character/index.js';
import { stepPhysics } from '../character/rapier-shortcuts.js';
import { checkFlag } from '../animation/playback/playback-options.js';
import { checkNumber, describe } from '../common/checks.js';
import { checkOptionNames } from '../common/unknown-name.js';
import type { CharacterAsset } from '../import/index.js';
import { DetailJudge } from '../view/detail.js';
import { Presenter } from '../view/presenter.js';
import { createAnimated, type AnimateOptions } from './animate.js';
import { watchAnimators } from './animator-life-cycle.js';
import { Clock } from './clock.js';
import type { Animated, Capsule, Character, Entity } from './components.js';
import { EventQueue, type SimulationEvents } from './events.js';
import { createFollower, type Follower } from './follow.js';
import { Ids } from './ids.js';
import { Levels, type Level, type LevelOptions } from './level/levels.js';
import { resolveLevelOfDetail, type LevelOfDetail } from './level-of-detail.js';
import { watchEntities } from './life-cycle.js';
import { movesOf } from './moves/moves.js';
import { createQueries } from './queries.js';
import { attachRagdoll, watchRagdolls } from './ragdoll/life-cycle.js';
import type { RagdollOptions } from './ragdoll/options.js';
import type { Ragdoll } from './ragdoll/ragdoll.js';
import { raycast, type RaycastOptions, type RaycastHit } from './raycast.js';
import { AFTER_PHYSICS, BEFORE_PHYSICS, FRAME, type Context, type Schedule } from './schedule.js';
import { restoreCharacter, snapshotCharacter, stepCharacter } from './snapshot/alone.js';
import type { Host } from './snapshot/host.js';
import { JointEdits } from './snapshot/joint-edits.js';
import { Roster } from './snapshot/roster.js';
import { restore, snapshot } from './snapshot/whole.js';
import { createCapsule, createCharacter, SPAWN_OPTIONS, type SpawnOptions } from './spawn.js';
import { UserSystems, type Stage } from './user-systems.js';

/** The options of `createSimulation`. */
export interface SimulationOptions<E extends Entity = Entity> {
  /** Linked objects are added here. Leave it out to run headless. */
  scene?: Object3D;
  /** Your own Rapier world. Default a new one, with Earth's gravity. */
  physics?: PhysicsWorld;
  /** Your own miniplex world, which may hold your own components. Default a new one. */
  world?: World<E>;
  /** Ticks per second. Default 60. */
  tickRate?: number;
}

/** The options of `sim.stepCharacter`. */
export interface StepCharacterOptions {
  /** Whether its events reach handlers and `onEnd`. Default false, since a replay has raised them once already. */
  events?: boolean;
}

const EARTH_GRAVITY = 9.81;

/** Characters, their physics and their linked objects, on one fixed tick. */
export class Simulation<E extends Entity = Entity> {
  /** The miniplex world of its entities. `world.remove(entity)` despawns one. */
  readonly world: World<E>;
  /** The Rapier world. It is the same object for life, through `restore` too. */
  readonly physics: PhysicsWorld;
  /** While paused, `update` presents but runs no tick. `step` still runs one. */
  paused = false;
  /** If set, it is told how long each system took, and Rapier's step, each time that they run. */
  profiler: ((system: string, milliseconds: number) => void) | undefined;
  private readonly context: Context;
  private readonly clock: Clock;
  private readonly levels: Levels;
  private readonly host: Host;
  private readonly ownsPhysics: boolean;
  private readonly watchers: (() => void)[];
  private scale = 1;
  private isRestoring = false;
  private phase: 'idle' | 'running' | 'physics' = 'idle';
  private isDisposed = false;

  /** @internal */
  constructor({ scene, physics, world, tickRate = 60 }: SimulationOptions<E>) {
    this.clock = new Clock(tickRate);
    this.ownsPhysics = !physics;
    this.physics = physics ?? new PhysicsWorld({ x: 0, y: -EARTH_GRAVITY, z: 0 });
    this.world = world ?? new World<E>();
    this.levels = new Levels(this.physics);

    const entities = this.world as unknown as World<Entity>;
    const events = new EventQueue();
    const report = (error: unknown): void => events.report(error);
    const owners = new WeakMap<Controller, Entity>();
    const controllers = new ControllerWorld(this.physics, {
      onError: report,
      onEvent: (type, controller, details) => {
        const entity = owners.get(controller);
        if (events.wants(type)) events.push(type, { entity, ...details });
        if (type === 'hit' && events.isInTick) entity?.ragdoll?.noteTouch(details as ControllerEvents['hit']);
      },
    });
    const userSystems = new UserSystems(report);
    const queries = createQueries(entities);
    this.context = {
      world: entities,
      queries,
      controllers,
      events,
      userSystems,
      ids: new Ids(this.clock),
      moves: movesOf(this),
      jointEdits: new JointEdits(this.physics),
      views: new WeakMap(),
      presenter: new Presenter(scene),
      alpha: 1,
    };
    this.host = {
      sim: this,
      context: this.context,
      clock: this.clock,
      levels: this.levels,
      roster: new Roster(),
    };
    this.watchers = [
      this.context.ids.watch(queries),
      watchRagdolls(this.context),
      watchEntities(this.context, owners, scene),
      watchAnimators(this.context, scene),
    ];
  }

  /** The length of a tick, in seconds. */
  get dt(): number {
    return this.clock.dt;
  }

  /** How many ticks have been completed. */
  get tick(): number {
    return this.clock.ticks;
  }

  /** True during `restore`, so that a listener to the world can tell an entity's return or undoing from a spawn or a despawn. */
  get restoring(): boolean {
    return this.isRestoring;
  }

  /** Whether `dispose` has been called. Every other method then throws. */
  get disposed(): boolean {
    return this.isDisposed;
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
    return this.levels.add(object3d, options);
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
    checkOptionNames('spawn()', options, SPAWN_OPTIONS);
    const { context } = this;
    const { character, graph, modelOffset } = options;
    if (character !== undefined) return context.world.add(createCharacter(context, character, options));
    if (graph ?? modelOffset)
      throw new TypeError('spawn() got a graph or a model offset for no model. Give a character too.');
    if (options.instanced || options.fullDetail || options.tint !== undefined)
      throw new TypeError('spawn() got instanced, tint or fullDetail for no model. Give a character too.');
    return context.world.add(createCapsule(context.controllers, options));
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
    return this.context.world.add(createAnimated(object3d, clips, options));
  }

  /** Keeps a prop's object on its body, interpolated as characters are, until the entity or the body is removed. */
  follow(object3d: Object3D, body: RigidBody): E & Follower {
    this.checkAlive('follow');
    return this.world.add(createFollower(object3d, body) as E & Follower);
  }

  /**
   * Makes a character fall as a ragdoll. With `powered` or `hitBoxes`, it stays on its feet until it is knocked
   * down. A character has one ragdoll, which is also `entity.ragdoll`: a later call applies its options to that.
   *
   * @example
   * const ragdoll = sim.ragdoll(hero);
   * sim.on('cameToRest', () => ragdoll.getUp());
   */
  ragdoll(
    entity: Pick<Entity, 'character' | 'animator' | 'controller'>,
    options: RagdollOptions = {},
  ): Ragdoll {
    this.checkAlive('ragdoll');
    return attachRagdoll(this.context, entity, options, this.dt);
  }

  /** The first solid thing along a ray. On a character with hit boxes, that is a limb and never its capsule. */
  raycast(origin: Vector3Like, direction: Vector3Like, options?: RaycastOptions): RaycastHit<E> | undefined {
    this.checkAlive('raycast');
    return raycast(this.context, origin, direction, options) as RaycastHit<E> | undefined;
  }

  /** Runs `system` at `stage` of every tick or frame, with its length in seconds. Returns its remover. */
  addSystem(stage: Stage, system: (dt: number, sim: this) => void): () => void {
    this.checkAlive('addSystem');
    return this.context.userSystems.add(stage, system, this);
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
    const { views, events } = this.context;
    const view = entity?.animator && views.get(entity.animator);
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
    this.checkPhase('update', 'idle');
    for (
      let due = this.clock.advance(seconds, this.paused ? 0 : this.scale);
      due > 0 && !this.disposed;
      due--
    )
      this.step();
    if (!this.disposed) this.present(this.clock.alpha, this.clock.clamp(seconds));
  }

  /** Runs one tick, and presents nothing. */
  step(): void {
    this.checkPhase('step', 'idle');
    this.beforePhysics();
    if (this.disposed) return;
    const start = this.profiler ? performance.now() : 0;
    stepPhysics(this.physics);
    this.profiler?.('stepRapier', performance.now() - start);
    this.afterPhysics();
  }

  /** The first half of a tick, for a loop that steps Rapier itself. It sets `physics.timestep` to the tick's. */
  beforePhysics(): void {
    this.checkPhase('beforePhysics', 'idle');
    this.physics.timestep = this.dt;
    this.context.events.isInTick = true;
    this.run(BEFORE_PHYSICS, this.dt, 'physics');
  }

  /** The second half of a tick, after your own `physics.step()`. */
  afterPhysics(): void {
    this.checkPhase('afterPhysics', 'physics');
    this.run(AFTER_PHYSICS, this.dt, 'idle');
    this.clock.ticks++;
  }

  /** Places linked objects at `alpha`, from the tick before last (0) to the last (1). `frame` systems get `seconds`. */
  present(alpha = 1, seconds = this.dt): void {
    this.checkPhase('present', 'idle');
    this.context.alpha = checkNumber('The alpha given to present()', alpha, 0, 1);
    this.run(FRAME, checkNumber('The time given to present(), in seconds,', seconds, 0), 'idle');
  }

  /** The whole simulation as bytes, between ticks. It changes nothing. */
  snapshot(): Uint8Array {
    return this.betweenTicks('snapshot', () => snapshot(this.host));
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
    this.betweenTicks('restore', () => {
      this.isRestoring = true;
      restore(this.host, bytes);
    });
  }

  /** One character's capsule, animator and warp, as bytes. It throws while the character is a fallen ragdoll. */
  snapshotCharacter(entity: Capsule): Uint8Array {
    return this.betweenTicks('snapshotCharacter', () => snapshotCharacter(this.host, entity));
  }

  /** Gives a character the state from `snapshotCharacter`, of this simulation or another. Nothing else changes. */
  restoreCharacter(entity: Capsule, bytes: Uint8Array): void {
    this.betweenTicks('restoreCharacter', () => restoreCharacter(this.host, entity, bytes));
  }

  /** Runs one tick of one character while all else stands still. No system of yours runs, and `tick` stays as it is. */
  stepCharacter(entity: Capsule, options: StepCharacterOptions = {}): void {
    this.checkAlive('stepCharacter');
    checkOptionNames('stepCharacter()', options, ['events']);
    checkFlag('The option "events"', options.events);
    this.betweenTicks('stepCharacter', () => stepCharacter(this.host, entity, options.events ?? false));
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
    if (this.disposed) return;
    this.isDisposed = true;
    if (this.phase !== 'running') this.free();
  }

  private free(): void {
    const { world, queries, controllers, events, userSystems } = this.context;
    events.clear();
    userSystems.clear();
    for (const stop of this.watchers) stop();
    for (const { animator } of queries.animated) animator.disposed = true;
    for (const entity of [...queries.controlled, ...queries.followers, ...queries.animated])
      world.remove(entity);
    controllers.dispose();
    this.levels.dispose();
    if (this.ownsPhysics) this.physics.free();
  }

  private run(schedule: Schedule, dt: number, nextPhase: 'idle' | 'physics'): void {
    this.phase = 'running';
    try {
      for (const name in schedule) {
        if (this.disposed) break;
        const start = this.profiler ? performance.now() : 0;
        schedule[name](this.context, dt);
        if (start > 0) this.profiler?.(name, performance.now() - start);
      }
    } catch (error) {
      this.phase = 'idle';
      throw error;
    }
    this.phase = nextPhase;
    // A system or a handler asked for this while the world was still in use.
    if (this.disposed) this.free();
  }

  private betweenTicks<Result>(method: string, work: () => Result): Result {
    this.checkPhase(method, 'idle');
    this.phase = 'running';
    try {
      return work();
    } finally {
      this.phase = 'idle';
      this.isRestoring = false;
      if (this.disposed) this.free();
    }
  }

  private checkAlive(method: string): void {
    if (this.disposed) throw new Error(`${method}() was called after dispose(). Create a new simulation.`);
  }

  private checkPhase(method: string, expected: 'idle' | 'physics'): void {
    this.checkAlive(method);
    if (this.phase === expected) return;
    if (this.phase === 'running') {
      throw new Error(`${method}() was called from a system or a handler. Call it from your main loop.`);
    }
    throw new Error(
      `${method}() was called out of turn. A tick is beforePhysics(), physics.step() and afterPhysics().`,
    );
  }
}
